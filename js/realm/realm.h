// One global scope and what its built-ins share. It knows nothing of bytecode's execution: the
// interpreter derives from it, and supplies calls.
//
// Values in C++ variables need no roots, since the heap scans the native stack. Values in memory
// from `new` do: use a RootedVector.

#ifndef MORPHIC_JS_REALM_REALM_H_
#define MORPHIC_JS_REALM_REALM_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "morphic/heap/roots.h"
#include "morphic/js/realm/names.h"
#include "morphic/js/realm/try.h"
#include "morphic/objects/allocation.h"
#include "morphic/objects/index_access.h"
#include "morphic/objects/load.h"
#include "morphic/objects/store.h"
#include "morphic/objects/vm.h"

namespace morphic::js {

using Values = absl::Span<const Value>;

// clang-format off
enum class ErrorKind : uint8_t {
  kError, kEvalError, kRangeError, kReferenceError, kSyntaxError, kTypeError, kUriError,
  kAggregateError,
};
// clang-format on
inline constexpr size_t kErrorKindCount = 8;

// Objects that the engine must find whatever scripts do to the globals. Realm::Initialise makes
// the prototypes, empty, and the built-ins fill them.
struct Intrinsics {
  Object* object_prototype = nullptr;
  Object* function_prototype = nullptr;
  Object* array_prototype = nullptr;
  Object* string_prototype = nullptr;
  Object* number_prototype = nullptr;
  Object* boolean_prototype = nullptr;
  Object* symbol_prototype = nullptr;
  Object* iterator_prototype = nullptr;
  Object* array_iterator_prototype = nullptr;
  Object* string_iterator_prototype = nullptr;
  Object* map_prototype = nullptr;
  Object* map_iterator_prototype = nullptr;
  Object* set_prototype = nullptr;
  Object* set_iterator_prototype = nullptr;
  std::array<Object*, kErrorKindCount> error_prototypes = {};
  Object* symbol_registry = nullptr;  // Has no prototype.
  Object* throw_type_error = nullptr;

  // The built-ins set these.
  Object* object_to_string = nullptr;
  Object* array_constructor = nullptr;
  Object* array_species = nullptr;  // The getter.
  Object* array_values = nullptr;
  Object* array_iterator_next = nullptr;
  Object* function_call = nullptr;
  Object* function_apply = nullptr;
  Object* function_has_instance = nullptr;
};

// Maps that objects of the engine's making start with, and the keys that they have, in order.
struct InitialMaps {
  MapId native_function;      // length, name
  MapId method;               // length, name
  MapId function;             // length, name, prototype
  MapId prototype;            // constructor
  MapId iterator_result;      // value, done
  MapId data_descriptor;      // value, writable, enumerable, configurable
  MapId accessor_descriptor;  // get, set, enumerable, configurable
  MapId array_iterator;       //
  MapId string_iterator;      //
  MapId map;                  //
  MapId map_iterator;         //
  MapId set;                  //
  MapId set_iterator;         //
  MapId arguments;            // length, callee, Symbol.iterator
  MapId strict_arguments;     // the same, with a callee that throws
  MapId mapped_arguments;     // as `arguments`
};

// What built-ins keep from one call to another. It refers to no cell.
struct BuiltinState {
  const class Joining* innermost_join = nullptr;
  uint64_t random = 0;  // 0 until it is seeded.
  std::FILE* output = nullptr;
};

class Realm : private RootProvider, private Caller {
 public:
  explicit Realm(Vm& vm);
  ~Realm() override;
  Error Initialise();

  Vm& vm() const { return vm_; }
  Heap& heap() const { return vm_.heap(); }
  Object& global() const { return *global_; }
  Intrinsics& intrinsics() { return intrinsics_; }
  const InitialMaps& initial_maps() const { return initial_maps_; }
  const Names& names() const { return names_; }
  const Symbols& symbols() const { return symbols_; }
  BuiltinState& builtin_state() { return builtin_state_; }

  // Calling. The first throws if the value is not a function; the second needs two constructors.
  // The arguments must be rooted, as a braced list is.

  virtual Result<Value> Call(Value function, Value receiver, Values arguments = {}) = 0;
  virtual Result<Object*> Construct(Object& constructor, Values arguments, Object& new_target) = 0;
  // Native code that recurses as deep as its input calls this at each level.
  virtual Error CheckNativeStack() = 0;
  // See stack_trace.h.
  virtual Result<Store*> CaptureStackTrace() = 0;

  // Runs a script of the engine's own, by the function that the engine has given.
  Result<Value> Evaluate(std::string_view script) { return evaluator_(script); }
  void set_evaluator(std::function<Result<Value>(std::string_view)> evaluator) {
    evaluator_ = std::move(evaluator);
  }

  // Throwing. Each returns the error to pass on.

  Error Throw(Value exception);
  Error ThrowError(ErrorKind kind, std::string_view message);
  template <typename... Parts>
  MORPHIC_NOINLINE Error ThrowTypeError(const Parts&... parts) {
    return ThrowError(ErrorKind::kTypeError, absl::StrCat(parts...));
  }
  template <typename... Parts>
  MORPHIC_NOINLINE Error ThrowRangeError(const Parts&... parts) {
    return ThrowError(ErrorKind::kRangeError, absl::StrCat(parts...));
  }
  // `feature` is plural, as in "regular expressions".
  Error ThrowUnsupported(const char* feature);
  // The exception that any error stands for. The realm holds it no longer.
  Value Catch(Error error);

  // Properties, for native code. These go through the stub cache.

  Result<Value> Get(Value receiver, PropertyKey key);
  Result<Value> Get(Object& receiver, PropertyKey key) { return Get(Value(&receiver), key); }
  Error Set(Value receiver, PropertyKey key, Value value);
  Error Set(Object& receiver, PropertyKey key, Value value) {
    return Set(Value(&receiver), key, value);
  }
  // CreateDataProperty.
  Error Define(Object& object, PropertyKey key, Value value);
  Result<bool> Has(Object& object, PropertyKey key);
  // These are quicker, since each of the engine's own keys has sites of its own.
  Result<Value> Get(Value receiver, Key Names::* name);
  Result<Value> Get(Value receiver, Key Symbols::* symbol);
  Result<bool> Has(Object& object, Key Names::* name);

  // Whether iterating over the array, or leaving such an iteration, runs only built-in code. These
  // two ask only their sites, and may say no when it does; the next three fill those.
  MORPHIC_ALWAYS_INLINE bool SurelyIteratesPlainly(const Array& array) const {
    const Object& prototype = *intrinsics_.array_iterator_prototype;
    return TryGetConstant(array, sites_.at<LoadSite>(kIteratorSite).Find(array.map())) ==
               Value(intrinsics_.array_values) &&
           TryGetField(prototype, sites_.at<LoadSite>(kNextSite).Find(prototype.map())) ==
               Value(intrinsics_.array_iterator_next);
  }
  MORPHIC_ALWAYS_INLINE bool SurelyClosesPlainly() const {
    return sites_.at<HasSite>(kReturnSite)
        .Find(intrinsics_.array_iterator_prototype->map())
        .is_absent();
  }
  Result<Value> GetIteratorMethod(Value iterable);
  bool ArrayIteratorsHaveOwnNext();
  Result<bool> ArrayIteratorsHaveReturn();
  // The same for whether the array's species is Array. Reading it with Get fills the sites.
  MORPHIC_ALWAYS_INLINE bool SurelyHasPlainSpecies(const Array& array) const {
    const Object& constructor = *intrinsics_.array_constructor;
    const Accessor* species =
        AccessorIn(SiteFor(&Symbols::species).Find(constructor.map()), Value(&constructor));
    return species != nullptr && species->getter() == Value(intrinsics_.array_species) &&
           TryGetConstant(array, SiteFor(&Names::constructor).Find(array.map())) ==
               Value(&constructor);
  }

  // Making things.

  Result<Object*> NewObject() { return object_site_.New(intrinsics_.object_prototype); }
  Result<Array*> NewArray() { return Allocated(heap().New<Array>(array_map_)); }
  Result<Array*> NewArray(Values values);
  // With one of the initial maps, and a rooted value for each of its keys.
  Result<Object*> NewObject(MapId map, Values values) {
    return Allocated(
        heap().NewSized<Object>(Object::BytesFor(values.size()), map, values.size(), values));
  }
  Result<String*> NewString(std::string_view utf8) { return String::FromUtf8(heap(), utf8); }
  // The string of one code unit. Those of Latin-1 are made once.
  Result<String*> UnitString(char16_t unit) {
    String* known = KnownUnitString(unit);
    return known != nullptr ? known : NewUnitString(unit);
  }
  String* KnownUnitString(char16_t unit) const {
    return unit < unit_strings_.size() ? unit_strings_[unit] : nullptr;
  }

 protected:
  void TraceRoots(Tracer& tracer) override;
  using RootProvider::OnCollected;

 private:
  enum SiteIndex : uint8_t {
    kLoadSite,
    kStoreSite,
    kDefineSite,
    kHasSite,
    kIteratorSite,
    kNextSite,
    kReturnSite,
    kNameLoadSites,
    kNameHasSites = kNameLoadSites + sizeof(Names) / sizeof(Key),
    kSymbolLoadSites = kNameHasSites + sizeof(Names) / sizeof(Key),
    kSiteCount = kSymbolLoadSites + sizeof(Symbols) / sizeof(Key)
  };

  template <typename Keys>
  static size_t PlaceOf(const Keys& keys, Key Keys::* key) {
    return (WordOf(&(keys.*key)) - WordOf(&keys)) / sizeof(Key);
  }
  LoadSite& SiteFor(Key Names::* name) const {
    return sites_.at<LoadSite>(kNameLoadSites + PlaceOf(names_, name));
  }
  LoadSite& SiteFor(Key Symbols::* symbol) const {
    return sites_.at<LoadSite>(kSymbolLoadSites + PlaceOf(symbols_, symbol));
  }

  Result<Value> Call(Vm& /*vm*/, Value function, Value receiver, Values arguments) final {
    return Call(function, receiver, arguments);
  }
  Error MakeKeys();
  Error MakeIntrinsics();
  Error MakeInitialMaps();
  Result<String*> NewUnitString(char16_t unit);

  Vm& vm_;
  std::function<Result<Value>(std::string_view)> evaluator_;
  Object* global_ = nullptr;
  Intrinsics intrinsics_;
  InitialMaps initial_maps_;
  Names names_;
  Symbols symbols_;
  BuiltinState builtin_state_;
  Value exception_;
  Value out_of_memory_;  // Made in advance.
  SiteBlock sites_;
  ObjectSite object_site_;
  MapId array_map_;
  std::unique_ptr<PropertyHooks> string_hooks_;
  std::unique_ptr<PropertyHooks> arguments_hooks_;
  std::array<String*, 256> unit_strings_ = {};
};

}  // namespace morphic::js

#endif  // MORPHIC_JS_REALM_REALM_H_
