// Properties by name. A specialised instruction still asks its site, so it can never be stale: it
// only leaves out the tests for the kinds of handler that the site does not hold.

#ifndef MORPHIC_JS_INTERPRETER_HANDLERS_PROPERTIES_H_
#define MORPHIC_JS_INTERPRETER_HANDLERS_PROPERTIES_H_

#include "morphic/js/interpreter/handlers/definition.h"
#include "morphic/objects/hits.h"

namespace morphic::js::op {

template <Value (*kHit)(const Cell&, Handler),
          Handler (LoadSite::*kFind)(MapId) const = &LoadSite::Find>
struct GetWith {
  JS_QUICK Flow Quick(Frame& f, Reg result, Reg object, Site* site) {
    if (MORPHIC_UNLIKELY(!f[object].is_cell())) return Flow::kDecline;
    const Cell& cell = *f[object].as_cell();
    return f.SetUnlessHole(result, kHit(cell, (SiteAs<LoadSite>(site).*kFind)(cell.map())));
  }
};

struct GetProperty : GetWith<TryGet> {
  static Error Slow(Interpreter& in, Reg result, Reg object, Site* site);
};
struct GetField : GetWith<TryGetField> {
  using Otherwise = GetProperty;
};
// Nearly all constants are methods.
struct GetConstant : GetWith<TryGetConstant, &LoadSite::FindCallee> {
  using Otherwise = GetProperty;
};
struct GetArrayLength {
  JS_QUICK Flow Quick(Frame& f, Reg result, Reg object, Site* /*site*/) {
    const auto* array = As<Array>(f[object]);
    if (MORPHIC_UNLIKELY(array == nullptr)) return Flow::kDecline;
    return f.Set(result, Value::Integer(array->length()));
  }
  using Otherwise = GetProperty;
};

struct CallGetter {
  JS_QUICK Flow Quick(Frame& f, Reg result, Reg object, Site* site) {
    const Object* receiver = As<Object>(f[object]);
    if (MORPHIC_UNLIKELY(receiver == nullptr)) return Flow::kDecline;
    const Accessor* accessor = AccessorIn(SiteAs<LoadSite>(site).Find(receiver->map()), f[object]);
    if (MORPHIC_UNLIKELY(accessor == nullptr)) return Flow::kDecline;
    const Activation link = {link::ReturnAddress(link::Kind::kAccess),
                             f.fp + f.code().register_count};
    const Code* code = f.interpreter.QuickCode(accessor->getter(), &link[link::kBase]);
    if (MORPHIC_UNLIKELY(code == nullptr)) return Flow::kDecline;
    link::Fill(link, f, accessor->getter(), Value(receiver));
    link[link::kExtra] = Stacked(&f[result]);
    return f.GoTo(f.interpreter.Begin(*code, &link[link::kBase], 0, link));
  }
  using Otherwise = GetProperty;
};

template <bool (*kHit)(Heap&, Cell&, Handler, Value), typename Kind = StoreSite>
struct SetWith {
  JS_QUICK Flow Quick(Frame& f, Reg object, Reg value, Site* site) {
    if (MORPHIC_UNLIKELY(!f[object].is_cell())) return Flow::kDecline;
    Cell& cell = *f[object].as_cell();
    return NextIf(kHit(f.heap(), cell, SiteAs<Kind>(site).Find(cell.map()), f[value]));
  }
};

struct SetProperty : SetWith<TryStore> {
  static Error Slow(Interpreter& in, Reg object, Reg value, Site* site);
};
struct SetField : SetWith<TrySetField> {
  using Otherwise = SetProperty;
};
struct AddField : SetWith<TryAddField> {
  using Otherwise = SetProperty;
};
struct DefineProperty : SetWith<TryStore, DefineSite> {
  static Error Slow(Interpreter& in, Reg object, Reg value, Site* site);
};

struct CheckNotNullish {
  JS_QUICK Flow Quick(Frame& f, Reg value) { return NextIf(!f[value].is_nullish()); }
  static Error Slow(Interpreter& in, Reg value);
};

struct GetPrototype {
  JS_QUICK Flow Quick(Frame& f, Reg result, Reg object) {
    const Object* prototype = f.interpreter.vm().PrototypeOf(*As<Object>(f[object]));
    return f.Set(result, prototype != nullptr ? Value(prototype) : Value::Null());
  }
};

// Only a constant key uses the site.
struct GetSuper {
  JS_QUICK Flow Quick(Frame& f, Reg result, Reg start, Reg /*key*/, Reg /*receiver*/, Site* site) {
    return GetProperty::Quick(f, result, start, site);
  }
  static Error Slow(Interpreter& in, Reg result, Reg start, Reg key, Reg receiver, Site* site);
};

struct SetSuper {
  static Error Slow(Interpreter& in, Reg start, Reg key, Reg value, Reg receiver);
};

}  // namespace morphic::js::op

#endif  // MORPHIC_JS_INTERPRETER_HANDLERS_PROPERTIES_H_
