// Properties by a computed key. An instruction starts unspecialised, takes on the width of the
// arrays that it meets, and ends as one for any key if they differ.

#ifndef MORPHIC_JS_INTERPRETER_HANDLERS_KEYED_H_
#define MORPHIC_JS_INTERPRETER_HANDLERS_KEYED_H_

#include <cstdint>

#include "morphic/js/interpreter/handlers/definition.h"
#include "morphic/objects/index_access.h"

namespace morphic::js::op {

MORPHIC_ALWAYS_INLINE bool IsSmiIndex(Value key) {
  return key.bits() - Value::Smi(0).bits() <= INT32_MAX;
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
using GetAnyKey = GetElementOf<>;

struct SetKeyed {
  static Error Slow(Interpreter& in, Reg object, Reg key, Reg value, Site* sites);
};

template <ElementWidth... kWidth>
struct SetElementOf : SetKeyed {
  JS_QUICK Flow Quick(Frame& f, Reg object, Reg key, Reg value, Site* sites) {
    if (MORPHIC_UNLIKELY(!f[object].is_cell() || !IsSmiIndex(f[key]))) return Flow::kDecline;
    return NextIf(TrySetElement<kWidth...>(f.heap(), *f[object].as_cell(), f[key].as_smi(), f[value],
                                           SiteAs<IndexSite>(sites)));
  }
};
using SetSmiElement = SetElementOf<ElementWidth::kSmi>;
using SetDoubleElement = SetElementOf<ElementWidth::kDouble>;
using SetTaggedElement = SetElementOf<ElementWidth::kTagged>;
using SetAnyKey = SetElementOf<>;

struct DefineKeyed {
  static Error Slow(Interpreter& in, Reg object, Reg key, Reg value, Site* site);
};

struct HasKey {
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
