#ifndef MORPHIC_JS_INSPECT_H_
#define MORPHIC_JS_INSPECT_H_

#include <string>

#include "morphic/js/realm/realm.h"

namespace morphic::js {

// Shows a value on one line, much as it would be written:
//
//   Point {x: 1, tags: ["a", <2 empty>, -0], parent: [Circular]}
//
// It runs no script, not even a getter, and cuts short what is deep or long.
Result<std::string> Inspect(Realm& realm, Value value);

}  // namespace morphic::js

#endif  // MORPHIC_JS_INSPECT_H_
