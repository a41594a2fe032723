#ifndef MORPHIC_RUNTIME_ERROR_H_
#define MORPHIC_RUNTIME_ERROR_H_

#include <cstdint>
#include <cstdlib>
#include <utility>

#include "absl/status/status.h"
#include "morphic/runtime/compiler.h"

namespace morphic {

// Why an operation was refused. A refused operation leaves every object as it was.
enum class [[nodiscard]] Error : uint8_t {
  kNone,
  // Limits, from RuntimeOptions.
  kOutOfMemory,
  kTooManyKeys,
  kTooManyMaps,
  // Limits of the object model.
  kInvalidLength,
  kStringTooLong,
  // The object's own state.
  kKeyExists,
  kNoSuchKey,
  kNotExtensible,
  kReadOnly,
  kAccessor,
  kPermanent,
  kNoSetter,
  kNotAnObject,
  kPrototypeCycle,
  // Bad input.
  kInvalidUtf8,
  kInvalidDescriptor,
  // Host code, such as a getter, failed; the host knows why.
  kThrown,
};

// Whether the object's own state forbade the operation. JavaScript ignores these outside strict
// code.
constexpr bool IsRefusal(Error error) {
  return error >= Error::kKeyExists && error <= Error::kPrototypeCycle;
}

// A sentence that names the cause.
const char* Describe(Error error);

absl::Status ToStatus(Error error);

// A value or an error, for calls that are too hot for absl::StatusOr.
template <typename T>
class [[nodiscard]] Result {
 public:
  // NOLINTBEGIN(google-explicit-constructor): so that either can be returned as it is.
  Result(T value) : value_(std::move(value)) {}
  Result(Error error) : error_(error) { MORPHIC_ASSERT(!ok(), "a result needs a value"); }
  // NOLINTEND(google-explicit-constructor)

  bool ok() const { return error_ == Error::kNone; }
  Error error() const { return error_; }
  absl::Status status() const { return ToStatus(error_); }

  // These need ok().
  const T& operator*() const& {
    MORPHIC_ASSERT(ok(), "the result is an error");
    return value_;
  }
  const T* operator->() const { return &**this; }

  // Aborts on an error.
  T value() && {
    if (!ok()) std::abort();
    return std::move(value_);
  }

 private:
  T value_{};
  Error error_ = Error::kNone;
};

}  // namespace morphic

#endif  // MORPHIC_RUNTIME_ERROR_H_
