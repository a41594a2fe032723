// The language with no maps, caches or collector: each object is a plain list in insertion order.

#ifndef MORPHIC_TESTS_MODEL_MODEL_H_
#define MORPHIC_TESTS_MODEL_MODEL_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

#include "morphic/ic/access.h"
#include "morphic/runtime/error.h"
#include "morphic/runtime/property.h"
#include "tests/model/language.h"

namespace morphic::model_test {

struct Entry {
  Name name;
  Attributes attributes;
  Value value;
};

struct PlainObject {
  const Entry* Find(Name name) const {
    const auto found = std::ranges::find(entries, name, &Entry::name);
    return found != entries.end() ? &*found : nullptr;
  }
  Entry* Find(Name name) { return const_cast<Entry*>(std::as_const(*this).Find(name)); }

  Error Delete(Name name) {
    const Entry* entry = Find(name);
    if (entry == nullptr) return Error::kNoSuchKey;
    if (HasAny(entry->attributes, Attributes::kPermanent)) return Error::kPermanent;
    entries.erase(entries.begin() + (entry - entries.data()));
    return Error::kNone;
  }

  Error SetAttributes(Name name, Attributes attributes) {
    Entry* entry = Find(name);
    if (entry == nullptr) return Error::kNoSuchKey;
    if (attributes != Restricted(attributes, integrity)) return Error::kPermanent;
    entry->attributes = attributes;
    return Error::kNone;
  }

  Error Restrict(Integrity level) {
    integrity = std::max(integrity, level);
    for (Entry& entry : entries) entry.attributes = Restricted(entry.attributes, integrity);
    return Error::kNone;
  }

  Error Clear() {
    for (const Entry& entry : entries) {
      if (HasAny(entry.attributes, Attributes::kPermanent)) return Error::kPermanent;
    }
    entries.clear();
    return Error::kNone;
  }

  Id klass = 0;
  std::vector<Entry> entries = {};
  Integrity integrity = Integrity::kExtensible;
  uint32_t elements = 0;
};

struct Model {
  Reading Read(Access access, Id id, Name name) const {
    const PlainObject& object = objects.at(id);
    const Class& klass = classes.at(object.klass);
    if (access == kCensus) return {Reading::kValue, Value::Number(Census(klass))};

    const Entry* entry = object.Find(name);
    if (entry == nullptr) entry = Inherited(object, name, kSearchDepth);
    if (access == Access::kMethod && (klass.natives_first || entry == nullptr) &&
        klass.natives.contains(name)) {
      return {Reading::kValue, Value::Number(klass.natives.at(name))};
    }
    if (entry == nullptr && access == Access::kLoad && HasBuiltIn(name)) {
      return {Reading::kValue, Value::Number(name)};
    }
    if (entry == nullptr) return {};
    if (access == Access::kHas) return {Reading::kPresent};
    const bool is_getter = HasAny(entry->attributes, Attributes::kAccessor);
    return {is_getter ? Reading::kGetter : Reading::kValue, entry->value};
  }

  // kAccessor means that a setter ran.
  Error Write(Access access, PlainObject& object, Name name, const Value& value) const {
    Entry* own = object.Find(name);
    if (access == Access::kStore) {
      const Entry* entry = own != nullptr ? own : Inherited(object, name, kSearchDepth);
      const Attributes attributes = entry != nullptr ? entry->attributes : Attributes::kNone;
      if (HasAny(attributes, Attributes::kAccessor)) return Error::kAccessor;
      if (HasAny(attributes, Attributes::kReadOnly)) return Error::kReadOnly;
    } else if (own != nullptr) {
      if (HasAny(own->attributes, Attributes::kPermanent)) return Error::kPermanent;
      own->attributes = Attributes::kNone;
    }
    if (own != nullptr) {
      own->value = value;
      return Error::kNone;
    }
    if (object.integrity != Integrity::kExtensible) return Error::kNotExtensible;
    if (object.entries.size() >= max_keys) return Error::kTooManyKeys;
    object.entries.push_back({name, Attributes::kNone, value});
    return Error::kNone;
  }

  const Entry* Inherited(const PlainObject& object, Name name, int depth) const {
    if (depth == 0) return nullptr;
    const Class& klass = classes.at(object.klass);
    for (const Id parent : klass.parents) {
      if (const Entry* entry = Lent(objects.at(parent), name, depth)) return entry;
    }
    if (klass.metatable == 0) return nullptr;
    const Entry* fallback = objects.at(klass.metatable).Find(kFallbackName);
    if (fallback == nullptr || fallback->value.object == 0) return nullptr;
    return Lent(objects.at(fallback->value.object), name, depth);
  }

  const Entry* Lent(const PlainObject& holder, Name name, int depth) const {
    const Entry* entry = classes.at(holder.klass).is_private ? nullptr : holder.Find(name);
    return entry != nullptr ? entry : Inherited(holder, name, depth - 1);
  }

  uint32_t Census(const Class& klass) const {
    uint32_t count = 0;
    for (const Id parent : klass.parents) {
      if (classes.at(objects.at(parent).klass).is_private) continue;
      count += objects.at(parent).elements;
      for (const Entry& entry : objects.at(parent).entries) {
        if (!HasAny(entry.attributes, Attributes::kHidden)) ++count;
      }
    }
    return count;
  }

  size_t max_keys = 0;
  std::unordered_map<Id, PlainObject> objects = {};
  std::unordered_map<Id, Class> classes = {};
};

}  // namespace morphic::model_test

#endif  // MORPHIC_TESTS_MODEL_MODEL_H_
