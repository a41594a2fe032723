// The standard library. Each function fills in its intrinsics and defines its globals.

#ifndef MORPHIC_JS_BUILTINS_BUILTINS_H_
#define MORPHIC_JS_BUILTINS_BUILTINS_H_

#include "morphic/js/realm/realm.h"

namespace morphic::js {

Error InstallObject(Realm& realm);
Error InstallFunction(Realm& realm);
Error InstallReflect(Realm& realm);
Error InstallErrors(Realm& realm);
Error InstallSymbol(Realm& realm);
Error InstallBoolean(Realm& realm);
Error InstallCollections(Realm& realm);
Error InstallJson(Realm& realm);
// `print`, `console`, `Date`, `performance` and `morphic`.
Error InstallHost(Realm& realm);
// The part of `morphic` that drives and reports on the collector.
Error InstallHeapFunctions(Realm& realm, Object& morphic);

// Also the prototype that all iterators share. It needs InstallObject to have run.
Error InstallArray(Realm& realm);
Error InstallString(Realm& realm);
Error InstallNumber(Realm& realm);
Error InstallMath(Realm& realm);
// `globalThis`, `NaN`, `parseInt`, `encodeURI` and their kin.
Error InstallGlobals(Realm& realm);

}  // namespace morphic::js

#endif  // MORPHIC_JS_BUILTINS_BUILTINS_H_
