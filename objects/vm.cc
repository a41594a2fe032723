#include "morphic/objects/vm.h"

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <system_error>

#include "morphic/objects/allocation.h"

namespace morphic {
namespace {

RuntimeOptions Generational(RuntimeOptions options) {
  options.generational = true;
  return options;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Vm>> Vm::Create(const VmOptions& options) {
  std::unique_ptr<Vm> vm(new Vm(options));
  if (const Error error = vm->Initialise(); error != Error::kNone) return ToStatus(error);
  return vm;
}

Vm::Vm(const VmOptions& options)
    : runtime_(Generational(options.runtime)),
      caches_(runtime_, options.caches),
      heap_(runtime_, options.heap),
      strings_(heap_),
      roots_(heap_.account()),
      tables_(*this) {
  runtime_.lifetime().AddListener(tables_);
  heap_.set_object_trimmer(
      [](Cell& cell, Heap& heap) { return static_cast<Object&>(cell).TrimSlack(heap); });
}

Vm::~Vm() { runtime_.lifetime().RemoveListener(tables_); }

Error Vm::Initialise() {
  for (MapId* map : {&number_map_, &boolean_map_}) {
    const CellType type = map == &number_map_ ? kNumberType : kBooleanType;
    const Result<Root> root =
        maps().NewRoot({.word = Value::Null().bits(), .type = static_cast<uint32_t>(type)});
    if (!root.ok()) return root.error();
    runtime_.lifetime().Pin(*map = root->map());
  }
  const Result<Guard> guard = runtime_.guards().New();
  if (!guard.ok()) return guard.error();
  primitive_guard_ = *guard;

  Result<SiteBlock> sites = caches_.NewSites(1);
  if (!sites.ok()) return sites.error();
  sites_ = std::move(sites).value();
  index_site_ = &sites_.at<IndexSite>(0);

  const Result<Key> length = Intern("length");
  if (length.ok()) length_key_ = *length;
  return length.error();
}

Result<Key> Vm::Intern(std::string_view utf8) {
  const Result<String*> string = String::FromUtf8(heap_, utf8);
  if (!string.ok()) return string.error();
  return Intern(**string);
}

Result<PropertyKey> Vm::ToPropertyKeySlowly(String& string) {
  constexpr uint32_t kMaxIndexDigits = 10;
  if (string.length() != 0 && string.length() <= kMaxIndexDigits && !string.is_wide()) {
    // So short a string is never a rope.
    const std::string_view digits = string.latin1();
    uint32_t index = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), index);
    if (error == std::errc() && end == digits.data() + digits.size() &&
        index <= PropertyKey::kMaxIndex && (digits[0] != '0' || digits.size() == 1)) {
      return PropertyKey::Index(index);
    }
  }
  const Result<Key> name = Intern(string);
  if (!name.ok()) return name.error();
  return PropertyKey(*name);
}

void Vm::SetHooks(CellType type, PropertyHooks* hooks) {
  MORPHIC_ASSERT(type >= CellType::kFirstHostObject, "only the host's objects can have hooks");
  MORPHIC_ASSERT(!heap_.HasMade(type), "caches may already hold answers for this type");
  hooks_[ObjectTypeIndex(type)] = hooks;
}

void Vm::SetPrimitivePrototype(CellType type, Object* prototype) {
  MORPHIC_ASSERT(type < CellType::kObject, "not a primitive type");
  if (prototype != nullptr) prototype->NotePrototype();
  primitive_prototypes_[static_cast<size_t>(type)] = prototype;
  runtime_.guards().Fire(primitive_guard_);
}

Object* Vm::PrototypeOf(Value value) const {
  if (const Object* object = As<Object>(value)) return PrototypeOf(*object);
  return primitive_prototypes_[maps().TraitsOf(MapOf(value)).type];
}

Result<Root> Vm::RootFor(Object* prototype, uint32_t type) {
  if (const auto* known = roots_.Find({prototype, type})) {
    const bool is_doomed = runtime_.lifetime().is_sweeping() && !maps().IsLive(known->second.map());
    if (MORPHIC_LIKELY(!is_doomed)) return known->second;
  }
  const bool has_hooks = hooks_[ObjectTypeIndex(static_cast<CellType>(type & 0xff))] != nullptr;
  const Result<Root> root =
      maps().NewRoot({.word = (prototype != nullptr ? Value(prototype) : Value::Null()).bits(),
                      .type = type,
                      .own_keys_first = !has_hooks});
  if (!root.ok()) return root;
  if (!roots_.HasRoom()) return Error::kOutOfMemory;
  roots_[{prototype, type}] = *root;
  if (prototype != nullptr) prototype->NotePrototype();
  return root;
}

void Vm::Tables::TraceRoots(Tracer& tracer) {
  tracer.Visit(vm_.length_key_);
  for (const Object* prototype : vm_.primitive_prototypes_) tracer.Visit(prototype);
}

void Vm::Tables::OnCollected(bool full) {
  if (full) {
    vm_.allocation_sites_.ForEach<AllocationSite>([](AllocationSite& site) { site.Forget(); });
  }
  vm_.caches_.SafePoint();
}

size_t Vm::Tables::OnSweep(const Sweep& /*sweep*/) {
  are_roots_swept_ = false;
  return 0;
}

std::optional<size_t> Vm::Tables::ContinueSweep(const Sweep& sweep, Budget& budget) {
  // No root and no key of this VM is ever released, so a purge finds nothing here.
  if (!sweep.is_full()) return 0;
  are_roots_swept_ = are_roots_swept_ || vm_.roots_.Sweep(budget, [&](const auto& entry) {
    return !sweep.IsLive(entry.second.map());
  });
  if (!are_roots_swept_ || !vm_.strings_.DropDead(budget)) return std::nullopt;
  return 0;
}

void Vm::Tables::Trim() {
  vm_.roots_.Trim();
  vm_.strings_.Trim();
}

}  // namespace morphic
