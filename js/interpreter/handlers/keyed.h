// Properties by a computed key. An instruction starts unspecialised, takes on the width of the
// arrays that it meets, and ends as one for any key if they differ.

#ifndef MORPHIC_JS_INTERPRETER_HANDLERS_KEYED_H_
#define MORPHIC_JS_INTERPRETER_HANDLERS_KEYED_H_

#include <cstdint>

#include "morphic/js/interpreter/handlers/definition.h"
#include "morphic/objects/hits.h"
#include "morphic/objects/index_access.h"
#include "morphic/objects/symbol.h"

namespace morphic::js::op {

MORPHIC_ALWAYS_INLINE bool IsSmiIndex(Value key) {
  return key.bits() - Value::Smi(0).bits() <= INT32_MAX;
}

// An interned string may still spell an index, but no site has such a key, so it just misses.
MORPHIC_ALWAYS_INLINE bool MayBeName(Value key) {
  const auto* string = As<String>(key);
  return string != nullptr ? string->is_interned() : As<Symbol>(key) != nullptr;
}

// `string[index]`, if that string of one unit has been made; otherwise the hole.
MORPHIC_ALWAYS_INLINE Value TryGetUnit(const Realm& realm, const String& string, uint32_t index) {
  const String* unit = index < string.length() && string.is_flat()
                           ? realm.KnownUnitString(string.At(index))
                           : nullptr;
  return unit != nullptr ? Value(unit) : Value::Hole();
}

// For an `arguments` object that is not mapped to parameters, and so has no hooks.
MORPHIC_ALWAYS_INLINE Value TryGetArgument(const Object& arguments, uint32_t index) {
  const Array* holder = arguments.element_holder();
  return holder != nullptr ? Elements::TryGet(*holder, index) : Value::Hole();
}

struct GetKeyed {
  static Error Slow(Interpreter& in, Reg result, Reg object, Reg key, Site* sites);
};

template <ElementWidth... kWidth>
struct GetElementOf : GetKeyed {
  JS_QUICK Flow Quick(Frame& f, Reg result, Reg object, Reg key, Site* sites) {
    if (MORPHIC_UNLIKELY(!f[object].is_cell() || !IsSmiIndex(f[key]))) return Flow::kDecline;
    return f.SetUnlessHole(result, TryGetElement<kWidth...>(*f[object].as_cell(), f[key].as_smi(),
                                                            SiteAs<IndexSite>(sites)));
  }
};
using GetSmiElement = GetElementOf<ElementWidth::kSmi>;
using GetDoubleElement = GetElementOf<ElementWidth::kDouble>;
using GetTaggedElement = GetElementOf<ElementWidth::kTagged>;

struct GetOfNonArray : GetKeyed {
  JS_QUICK Flow Quick(Frame& f, Reg result, Reg object, Reg key, Site* sites) {
    if (!f[object].is_cell()) return Flow::kDecline;
    const Cell& cell = *f[object].as_cell();
    if (IsSmiIndex(f[key])) {
      const auto index = static_cast<uint32_t>(f[key].as_smi());
      if (const auto* string = As<String>(f[object])) {
        return f.SetUnlessHole(result, TryGetUnit(f.interpreter, *string, index));
      }
      return f.SetUnlessHole(result, cell.type() == kArgumentsType
                                         ? TryGetArgument(static_cast<const Object&>(cell), index)
                                         : TryGetOwnElement(cell, index));
    }
    if (!MayBeName(f[key])) return Flow::kDecline;
    const Handler handler = SiteAs<KeyedLoadSite>(sites + 1).Find(cell.map(), Key(f[key].bits()));
    return f.SetUnlessHole(result, TryGet(cell, handler));
  }
};
struct GetAnyKey : GetElementOf<> {
  using Otherwise = GetOfNonArray;
};

struct SetKeyed {
  static Error Slow(Interpreter& in, Reg object, Reg key, Reg value, Site* sites);
};

template <ElementWidth... kWidth>
struct SetElementOf : SetKeyed {
  JS_QUICK Flow Quick(Frame& f, Reg object, Reg key, Reg value, Site* sites) {
    if (MORPHIC_UNLIKELY(!f[object].is_cell() || !IsSmiIndex(f[key]))) return Flow::kDecline;
    return NextIf(TrySetElement<kWidth...>(f.heap(), *f[object].as_cell(), f[key].as_smi(),
                                           f[value], SiteAs<IndexSite>(sites)));
  }
};
using SetSmiElement = SetElementOf<ElementWidth::kSmi>;
using SetDoubleElement = SetElementOf<ElementWidth::kDouble>;
using SetTaggedElement = SetElementOf<ElementWidth::kTagged>;

struct SetOfNonArray : SetKeyed {
  JS_QUICK Flow Quick(Frame& f, Reg object, Reg key, Reg value, Site* sites) {
    if (!f[object].is_cell()) return Flow::kDecline;
    Cell& cell = *f[object].as_cell();
    if (IsSmiIndex(f[key])) {
      return NextIf(TryOverwriteOwnElement(f.heap(), cell, f[key].as_smi(), f[value]));
    }
    if (!MayBeName(f[key])) return Flow::kDecline;
    const Handler handler = SiteAs<KeyedStoreSite>(sites + 1).Find(cell.map(), Key(f[key].bits()));
    return NextIf(TryStore(f.heap(), cell, handler, f[value]));
  }
};
struct SetAnyKey : SetElementOf<> {
  using Otherwise = SetOfNonArray;
};

struct DefineKeyed {
  static Error Slow(Interpreter& in, Reg object, Reg key, Reg value, Site* site);
};

struct HasKey {
  JS_QUICK Flow Quick(Frame& f, Reg result, Reg object, Reg key, Site* sites) {
    const auto* target = As<Object>(f[object]);
    if (target == nullptr || !MayBeName(f[key])) return Flow::kDecline;
    const HandlerKind kind =
        SiteAs<KeyedHasSite>(sites + 1).Find(target->map(), Key(f[key].bits())).kind();
    if (MORPHIC_UNLIKELY(kind == HandlerKind::kMiss)) return Flow::kDecline;
    return f.Set(result, Value::Boolean(kind != HandlerKind::kAbsent));
  }
  static Error Slow(Interpreter& in, Reg result, Reg object, Reg key, Site* sites);
};

struct DeleteKey {
  static Error Slow(Interpreter& in, Reg result, Reg object, Reg key);
};

// Converting a primitive has no effects, so that can wait.
struct ToKey {
  JS_QUICK Flow Quick(Frame& f, Reg result, Reg /*object*/, Reg key) {
    return MORPHIC_LIKELY(As<Object>(f[key]) == nullptr) ? f.Set(result, f[key]) : Flow::kDecline;
  }
  static Error Slow(Interpreter& in, Reg result, Reg object, Reg key);
};

}  // namespace morphic::js::op

#endif  // MORPHIC_JS_INTERPRETER_HANDLERS_KEYED_H_
