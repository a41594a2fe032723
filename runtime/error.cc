#include "morphic/runtime/error.h"

#include "absl/status/status.h"

namespace morphic {
namespace {

struct Description {
  absl::StatusCode code;
  const char* message;
};

Description DescriptionOf(Error error) {
  using enum absl::StatusCode;
  switch (error) {
    case Error::kNone:
      return {kOk, "no error"};
    case Error::kOutOfMemory:
      return {kResourceExhausted, "the memory limit (max_bytes) would be passed"};
    case Error::kTooManyKeys:
      return {kResourceExhausted, "the object has as many keys as the limit (max_keys) allows"};
    case Error::kTooManyMaps:
      return {kResourceExhausted, "every map id up to the limit (max_maps) is in use"};
    case Error::kKeyExists:
      return {kAlreadyExists, "the object already has the key"};
    case Error::kNoSuchKey:
      return {kNotFound, "the object does not have the key"};
    case Error::kNotExtensible:
      return {kFailedPrecondition, "the object is not extensible"};
    case Error::kReadOnly:
      return {kFailedPrecondition, "the property is read-only"};
    case Error::kAccessor:
      return {kFailedPrecondition, "the property is an accessor, not a value"};
    case Error::kPermanent:
      return {kFailedPrecondition, "the property is permanent"};
    case Error::kInvalidLength:
      return {kOutOfRange, "an array's length must be an integer from 0 to 4294967295"};
    case Error::kStringTooLong:
      return {kOutOfRange, "the string would have more than 1073741823 code units"};
    case Error::kNoSetter:
      return {kFailedPrecondition, "the property has a getter but no setter"};
    case Error::kNotAnObject:
      return {kFailedPrecondition, "the value is not an object"};
    case Error::kPrototypeCycle:
      return {kFailedPrecondition, "the object would be its own prototype"};
    case Error::kInvalidUtf8:
      return {kInvalidArgument, "the text is not valid UTF-8"};
    case Error::kInvalidDescriptor:
      return {kInvalidArgument, "a property cannot have both a value and a getter or setter"};
    case Error::kThrown:
      return {kAborted, "the host's code failed"};
  }
  return {kUnknown, "unknown error"};
}

}  // namespace

const char* Describe(Error error) { return DescriptionOf(error).message; }

absl::Status ToStatus(Error error) {
  const Description description = DescriptionOf(error);
  return {description.code, description.message};
}

}  // namespace morphic
