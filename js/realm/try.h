// Everything that can throw returns the library's Error or Result. Error::kThrown means that the
// realm holds an exception. Any other error becomes one when it reaches a script: a refusal as a
// TypeError, and a limit as a RangeError.

#ifndef MORPHIC_JS_REALM_TRY_H_
#define MORPHIC_JS_REALM_TRY_H_

#include <utility>

#include "morphic/runtime/compiler.h"
#include "morphic/runtime/error.h"
#include "morphic/runtime/value.h"

// Returns the error of an Error or a Result from the enclosing function, or else gives the value.
//
//   const double number = JS_TRY(ToNumber(realm, value));
#define JS_TRY(...) JS_TRY_NUMBERED(__COUNTER__, __VA_ARGS__)
#define JS_TRY_NUMBERED(number, ...) JS_TRY_AS(number, __VA_ARGS__)
#define JS_TRY_AS(number, ...)                                                        \
  ({                                                                                  \
    const auto outcome_##number = ::morphic::js::Attempt(__VA_ARGS__);                \
    if (MORPHIC_UNLIKELY(outcome_##number.failed())) return outcome_##number.error(); \
    outcome_##number.value();                                                         \
  })

namespace morphic::js {

// What JS_TRY sees of either kind of outcome.
template <typename Outcome>
class Attempt {
 public:
  explicit Attempt(Outcome outcome) : outcome_(std::move(outcome)) {}
  bool failed() const { return !outcome_.ok(); }
  Error error() const { return outcome_.error(); }
  auto value() const { return *outcome_; }

 private:
  Outcome outcome_;
};

template <>
class Attempt<Error> {
 public:
  explicit Attempt(Error error) : error_(error) {}
  bool failed() const { return error_ != Error::kNone; }
  Error error() const { return error_; }
  void value() const {}

 private:
  Error error_;
};

// For the heap's functions, which give null at the memory limit.
template <typename T>
Result<T*> Allocated(T* cell) {
  if (MORPHIC_UNLIKELY(cell == nullptr)) return Error::kOutOfMemory;
  return cell;
}

template <typename T>
Result<Value> AsValue(Result<T*> cell) {
  if (MORPHIC_UNLIKELY(!cell.ok())) return cell.error();
  return Value(*cell);
}

// Whether the operation was done. A refusal is false, and any other error stays one.
inline Result<bool> Succeeded(Error error) {
  if (error == Error::kNone || IsRefusal(error)) return error == Error::kNone;
  return error;
}

}  // namespace morphic::js

#endif  // MORPHIC_JS_REALM_TRY_H_
