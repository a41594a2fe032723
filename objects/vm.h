// The whole object model for one program: a runtime, its caches and a heap.
//
//   std::unique_ptr<Vm> vm = *Vm::Create();
//   Key x = vm->Intern("x").value();
//   Object* point = NewObject(*vm, /*prototype=*/nullptr).value();
//   Error error = Set(*vm, Value(point), x, Value::Smi(1));
//
// The operations are free functions; objects.h includes them all. Any that takes the VM may
// collect, and one that meets a limit leaves every object as it was (but see array_operations.h).
// Keys are cells too: one that the host keeps outside the stack, as in its bytecode, needs a root.

#ifndef MORPHIC_OBJECTS_VM_H_
#define MORPHIC_OBJECTS_VM_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"
#include "morphic/heap/heap.h"
#include "morphic/heap/roots.h"
#include "morphic/ic/caches.h"
#include "morphic/ic/other_sites.h"
#include "morphic/objects/hooks.h"
#include "morphic/objects/object.h"
#include "morphic/objects/property_key.h"
#include "morphic/objects/string.h"
#include "morphic/objects/string_table.h"
#include "morphic/runtime/containers.h"
#include "morphic/runtime/error.h"
#include "morphic/runtime/runtime.h"
#include "morphic/runtime/weak_table.h"

namespace morphic {

struct VmOptions {
  RuntimeOptions runtime = {};  // Its max_bytes limits everything.
  CacheOptions caches = {};
  HeapOptions heap = {};
};

// Stand-ins for the cell type of values that are not cells.
inline constexpr auto kNumberType = static_cast<CellType>(14);
inline constexpr auto kBooleanType = static_cast<CellType>(15);

class Vm final {
 public:
  // Fails if the limits leave no room for a VM.
  static absl::StatusOr<std::unique_ptr<Vm>> Create(const VmOptions& options = {});
  Vm(const Vm&) = delete;
  Vm& operator=(const Vm&) = delete;
  ~Vm();

  Runtime& runtime() { return runtime_; }
  Maps& maps() { return runtime_.maps(); }
  const Maps& maps() const { return runtime_.maps(); }
  // Each collection is a safe point. A host whose loops may not allocate adds its own.
  Caches& caches() { return caches_; }
  Heap& heap() { return heap_; }
  const Heap& heap() const { return heap_; }

  // Names. Intern never gives an index; ToPropertyKey does, for "0" to "4294967294".

  Result<Key> Intern(String& string) { return strings_.Intern(string); }
  Result<Key> Intern(std::string_view utf8);
  Result<PropertyKey> ToPropertyKey(String& string) {
    const bool is_name = string.is_interned() && string.length() != 0 && string.At(0) > u'9';
    return is_name ? PropertyKey(Key::FromPointer(&string)) : ToPropertyKeySlowly(string);
  }
  size_t interned_count() const { return strings_.size(); }
  Key length_key() const { return length_key_; }

  // The host's parts. Each must outlive its use.

  void set_caller(Caller* caller) { caller_ = caller; }
  // Without a Caller, it fails with kAccessor.
  Result<Value> Call(Value function, Value receiver, absl::Span<const Value> arguments = {}) {
    if (caller_ == nullptr) return Error::kAccessor;
    return caller_->Call(*this, function, receiver, arguments);
  }

  // For a kHostObject type, before any object of it is made.
  void SetHooks(CellType type, PropertyHooks* hooks);
  PropertyHooks* HooksOf(const Object& object) const {
    return hooks_[ObjectTypeIndex(object.type())];
  }
  // Null unless they claim the key.
  PropertyHooks* HooksFor(const Object& object, PropertyKey key) const {
    PropertyHooks* hooks = HooksOf(object);
    if (MORPHIC_LIKELY(hooks == nullptr)) return nullptr;
    return (key.is_index() ? hooks->ClaimsIndices() : hooks->ClaimsName(key.name())) ? hooks
                                                                                     : nullptr;
  }

  // An object of a type of the host's. T's constructor gets its map, and then the arguments.
  template <std::derived_from<Object> T, typename... Arguments>
  Result<T*> New(Object* prototype, Arguments&&... arguments) {
    static_assert(T::kType != CellType::kObject, "give the type a kType, or use NewObject");
    return WithRoot<T>(prototype, T::kType, [&](Root root) {
      return heap_.New<T>(root.map(), std::forward<Arguments>(arguments)...);
    });
  }

  // Values that are not objects. Each type has a map of its own, and can have a prototype.

  void SetPrimitivePrototype(CellType type, Object* prototype);
  // Of any value but undefined and null.
  MapId MapOf(Value value) const {
    return value.is_cell()     ? value.as_cell()->map()
           : value.is_number() ? number_map_
                               : boolean_map_;
  }
  Object* PrototypeOf(Value value) const;
  Object* PrototypeOf(const Object& object) const {
    return As<Object>(Value::FromBits(maps().TraitsOf(object.map()).word));
  }

  // For the rest of objects/.

  // Fired when a primitive type gets another prototype.
  Guard primitive_guard() const { return primitive_guard_; }
  // For operations on arrays, which have no site of the host's.
  IndexSite& index_site() { return *index_site_; }

  // Those that hold a map, and so must hear of a full collection.
  internal::Ring& allocation_sites() { return allocation_sites_; }

  // The root of objects with this prototype and type: a CellType, or a variant of one. It never
  // collects, and the root lives only while something has a map under it.
  Result<Root> RootFor(Object* prototype, uint32_t type);

  // Calls `make`, which returns null at the memory limit, with the root kept alive.
  template <typename T, typename Make>
  Result<T*> WithRoot(Object* prototype, CellType type, Make make) {
    Result<Root> root = Root();
    const Error error = heap_.Retrying(
        [&] { return (root = RootFor(prototype, static_cast<uint32_t>(type))).error(); });
    if (error != Error::kNone) return error;
    runtime_.lifetime().Pin(root->map());
    T* object = make(*root);
    runtime_.lifetime().Unpin(root->map());
    if (object == nullptr) return Error::kOutOfMemory;
    return object;
  }

 private:
  static constexpr size_t kTypesOfEachHalf = static_cast<size_t>(CellType::kObject);

  // Shows the collector the VM's own references.
  class Tables final : public RootProvider, public SweepListener {
   public:
    explicit Tables(Vm& vm) : RootProvider(vm.heap_), vm_(vm) {}
    void TraceRoots(Tracer& tracer) override;
    void OnCollected(bool full) override;
    size_t OnSweep(const Sweep& sweep) override;
    std::optional<size_t> ContinueSweep(const Sweep& sweep, Budget& budget) override;
    void Trim() override;

   private:
    Vm& vm_;
    bool are_roots_swept_ = false;
  };

  explicit Vm(const VmOptions& options);
  Error Initialise();
  Result<PropertyKey> ToPropertyKeySlowly(String& string);
  static size_t ObjectTypeIndex(CellType type) {
    return static_cast<size_t>(type) - kTypesOfEachHalf;
  }

  Runtime runtime_;
  Caches caches_;
  internal::Ring allocation_sites_;
  Heap heap_;
  StringTable strings_;
  WeakTable<HashMap<std::pair<Object*, uint32_t>, Root>> roots_;
  Tables tables_;
  SiteBlock sites_;
  IndexSite* index_site_ = nullptr;
  Caller* caller_ = nullptr;
  Key length_key_;
  Guard primitive_guard_;
  MapId number_map_;
  MapId boolean_map_;
  std::array<Object*, kTypesOfEachHalf> primitive_prototypes_ = {};
  std::array<PropertyHooks*, kTypesOfEachHalf> hooks_ = {};
};

}  // namespace morphic

#endif  // MORPHIC_OBJECTS_VM_H_
