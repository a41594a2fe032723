#ifndef MORPHIC_JS_COMPILER_COMPILATION_H_
#define MORPHIC_JS_COMPILER_COMPILATION_H_

#include <memory>

#include "absl/container/flat_hash_map.h"
#include "morphic/js/realm/realm.h"
#include "morphic/js/syntax/ast.h"

namespace morphic::js {

// What the functions of one script share while they are compiled. It keeps every cell alive, and
// remembers the first failure, so that the compiler need not test each step.
class Compilation {
 public:
  Compilation(Realm& realm, std::shared_ptr<const Source> source)
      : realm_(realm), source_(std::move(source)), cells_(realm.heap()) {}

  Realm& realm() const { return realm_; }
  const std::shared_ptr<const Source>& source() const { return source_; }

  Error error() const { return error_; }
  void Fail(Error error) {
    if (error_ == Error::kNone) error_ = error;
  }
  // After a failure, it gives the empty string.
  Value Keep(Result<Value> cell) {
    Fail(cell.ok() ? cells_.Append(*cell) : cell.error());
    return error_ == Error::kNone ? *cell : ValueOf(realm_.names().empty);
  }

  // Interned.
  Value StringOf(ast::Text text) {
    if (text.empty()) return ValueOf(realm_.names().empty);
    Value& string = strings_[text.data()];
    if (string.is_undefined()) string = Keep(Intern(text));
    return string;
  }
  Key KeyOf(ast::Text text) { return Key(StringOf(text).bits()); }

 private:
  Result<Value> Intern(ast::Text text) {
    JS_TRY(error_);
    return ValueOf(JS_TRY(realm_.vm().Intern(*JS_TRY(String::FromUtf16(realm_.heap(), text)))));
  }

  Realm& realm_;
  std::shared_ptr<const Source> source_;
  RootedVector<> cells_;
  absl::flat_hash_map<const char16_t*, Value> strings_;
  Error error_ = Error::kNone;
};

}  // namespace morphic::js

#endif  // MORPHIC_JS_COMPILER_COMPILATION_H_
