#ifndef MORPHIC_JS_INTERPRETER_GLOBAL_LEXICALS_H_
#define MORPHIC_JS_INTERPRETER_GLOBAL_LEXICALS_H_

#include "morphic/js/realm/function.h"
#include "morphic/js/realm/realm.h"
#include "morphic/runtime/containers.h"

namespace morphic::js {

// The `let`, `const` and `class` names at the top of scripts. They are not properties of the global
// object, come before those, and are never removed, so an instruction can keep the box of one.
class GlobalLexicals {
 public:
  struct Lexical {
    Box* box;
    bool is_constant;
  };

  explicit GlobalLexicals(Realm& realm) : realm_(realm), lexicals_(realm.heap().account()) {}

  // Null if there is none.
  const Lexical* Find(Key name) const {
    const auto found = lexicals_.find(name);
    return found != lexicals_.end() ? &found->second : nullptr;
  }
  // The name must be new. It starts uninitialised.
  Error Declare(Key name, bool is_constant);

  // Has `dependent` invalidated when a new name hides a property of the global object.
  // False at the memory limit.
  bool WatchShadowing(Dependent& dependent);

  void Trace(Tracer& tracer) const;

 private:
  Realm& realm_;
  HashMap<Key, Lexical> lexicals_;
  Guard shadowing_;
};

}  // namespace morphic::js

#endif  // MORPHIC_JS_INTERPRETER_GLOBAL_LEXICALS_H_
