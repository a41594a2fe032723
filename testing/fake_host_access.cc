// The fake host's hit paths, and how it resolves a miss.

#include <cstddef>
#include <optional>
#include <string_view>

#include "morphic/testing/fake_host.h"

namespace morphic::testing {
namespace {

template <Access kKind>
Handler Find(const NamedSite<kKind>& site, MapId map, Key /*key*/) {
  return site.Find(map);
}

template <Access kKind>
Handler Find(const KeyedSite<kKind>& site, MapId map, Key key) {
  return site.Find(map, key);
}

void Write(FakeObject& object, size_t slot, Word value) {
  if (slot >= object.values.size()) object.values.resize(slot + 1);
  object.values[slot] = value;
}

struct Inherited {
  FakeObject& holder;
  Property property;
};

// Makes the miss depend on each prototype that the search passes, but not on the one that it finds.
std::optional<Inherited> FindInherited(FakeHost& host, Miss& miss, FakeObject& object, Key key) {
  for (FakeObject* holder = host.PrototypeOf(object); holder != nullptr;
       holder = host.PrototypeOf(*holder)) {
    if (const auto found = host.maps().Find(holder->map, key)) return Inherited{*holder, *found};
    miss.DependOnKey(holder->map);
    miss.DependOnParent(holder->map);
  }
  return std::nullopt;
}

}  // namespace

template <typename Kind>
std::optional<Word> FakeHost::CachedLoad(Kind& site, FakeObject& object, Key key) {
  const Handler handler = Find(site, object.map, key);
  if (handler.is_field()) return object.values.at(handler.slot());
  if (handler.is_constant()) return handler.constant();
  if (handler.is_holder_slot()) return handler.holder<FakeObject>()->values.at(handler.slot());
  if (handler.is_absent()) return std::nullopt;
  Miss miss = caches_.BeginMiss(site, object.map, key);
  return ResolveLoad(miss, object, key);
}

template <typename Kind>
bool FakeHost::CachedHas(Kind& site, FakeObject& object, Key key) {
  const Handler handler = Find(site, object.map, key);
  if (!handler.is_miss()) return !handler.is_absent();
  Miss miss = caches_.BeginMiss(site, object.map, key);
  return ResolveHas(miss, object, key);
}

template <typename Kind>
bool FakeHost::CachedWrite(Kind& site, Access access, FakeObject& object, Key key, Word value) {
  const Handler handler = Find(site, object.map, key);
  if (handler.is_field() || handler.is_add()) {
    Write(object, handler.slot(), value);
    if (handler.is_add()) object.map = handler.next_map();
    return true;
  }
  Miss miss = caches_.BeginMiss(site, object.map, key);
  return access == Access::kStore ? ResolveStore(miss, object, key, value)
                                  : ResolveDefine(miss, object, key, value);
}

std::optional<Word> FakeHost::ResolveLoad(Miss& miss, FakeObject& object, Key key) {
  if (const std::optional<Property> own = maps().Find(object.map, key)) {
    miss.Remember(object.map, Answer::Field(own->slot));
    return object.values.at(own->slot);
  }
  if (const std::optional<Inherited> found = FindInherited(*this, miss, object, key)) {
    FakeObject& holder = found->holder;
    const Slot slot = found->property.slot;
    const Word value = holder.values.at(slot);
    miss.Remember(object.map, miss.Inherited(holder.map, WordOf(&holder), slot, value));
    return value;
  }
  miss.Remember(object.map, Answer::Absent());
  return std::nullopt;
}

bool FakeHost::ResolveHas(Miss& miss, FakeObject& object, Key key) {
  if (const std::optional<Property> own = maps().Find(object.map, key)) {
    miss.Remember(object.map, Answer::Field(own->slot));
    return true;
  }
  const std::optional<Inherited> found = FindInherited(*this, miss, object, key);
  if (found) miss.DependOnKey(found->holder.map);
  miss.Remember(object.map, found ? Answer::Present() : Answer::Absent());
  return found.has_value();
}

bool FakeHost::ResolveStore(Miss& miss, FakeObject& object, Key key, Word value) {
  if (!maps().Find(object.map, key)) {
    if (const std::optional<Inherited> found = FindInherited(*this, miss, object, key)) {
      const Attributes attributes = found->property.attributes;
      if (HasAny(attributes, Attributes::kAccessor | Attributes::kReadOnly)) {
        miss.Remember(object.map, Answer::Uncacheable());
        return Succeeded(HasAny(attributes, Attributes::kAccessor) ? Error::kAccessor
                                                                   : Error::kReadOnly);
      }
      miss.DependOnKey(found->holder.map);
    }
  }
  return FinishWrite(miss, object, maps().Put(object.map, key), value);
}

bool FakeHost::ResolveDefine(Miss& miss, FakeObject& object, Key key, Word value) {
  // Two steps make one change, so no callback may run between them.
  const Notifier::Hold hold = runtime_.HoldCallbacks();
  const std::optional<Property> own = maps().Find(object.map, key);
  if (own && own->attributes != Attributes::kNone) {
    miss.Remember(object.map, Answer::Uncacheable());
    if (HasAny(own->attributes, Attributes::kPermanent)) return Succeeded(Error::kPermanent);
    if (!Succeeded(maps().SetAttributes(object.map, key, Attributes::kNone).error())) return false;
  }
  return FinishWrite(miss, object, maps().Put(object.map, key), value);
}

bool FakeHost::FinishWrite(Miss& miss, FakeObject& object, const Change& change, Word value) {
  if (change.ok()) Write(object, change.slot(), value);
  miss.Remember(object.map, change.ok() ? Answer::Stored(change) : Answer::Uncacheable());
  return Succeeded(change.error());
}

std::optional<Word> FakeHost::Load(LoadSite& site, FakeObject& object, std::string_view name) {
  return CachedLoad(site, object, Intern(name));
}

std::optional<Word> FakeHost::Load(KeyedLoadSite& site, FakeObject& object, std::string_view name) {
  return CachedLoad(site, object, Intern(name));
}

std::optional<Word> FakeHost::Load(MethodSite& site, FakeObject& object, std::string_view name) {
  return CachedLoad(site, object, Intern(name));
}

std::optional<Word> FakeHost::Load(KeyedMethodSite& site, FakeObject& object,
                                   std::string_view name) {
  return CachedLoad(site, object, Intern(name));
}

std::optional<Word> FakeHost::Load(FakeObject& object, std::string_view name) {
  Miss uncached;
  return ResolveLoad(uncached, object, Intern(name));
}

bool FakeHost::Has(HasSite& site, FakeObject& object, std::string_view name) {
  return CachedHas(site, object, Intern(name));
}

bool FakeHost::Has(KeyedHasSite& site, FakeObject& object, std::string_view name) {
  return CachedHas(site, object, Intern(name));
}

bool FakeHost::Store(StoreSite& site, FakeObject& object, std::string_view name, Word value) {
  return CachedWrite(site, Access::kStore, object, Intern(name), value);
}

bool FakeHost::Store(KeyedStoreSite& site, FakeObject& object, std::string_view name, Word value) {
  return CachedWrite(site, Access::kStore, object, Intern(name), value);
}

bool FakeHost::Store(FakeObject& object, std::string_view name, Word value) {
  Miss uncached;
  return ResolveStore(uncached, object, Intern(name), value);
}

bool FakeHost::Define(DefineSite& site, FakeObject& object, std::string_view name, Word value) {
  return CachedWrite(site, Access::kDefine, object, Intern(name), value);
}

bool FakeHost::Define(KeyedDefineSite& site, FakeObject& object, std::string_view name,
                      Word value) {
  return CachedWrite(site, Access::kDefine, object, Intern(name), value);
}

}  // namespace morphic::testing
