// Sites that read a property.
//
//   Value Get(Vm& vm, Object& object, LoadSite& site, Key key) {
//     const Handler handler = site.Find(object.map);
//     if (handler.is_field()) return object.values[handler.slot()];
//     if (handler.is_constant()) return Value::FromBits(handler.constant());
//     if (handler.is_holder_slot()) return handler.holder<Object>()->values[handler.slot()];
//     if (handler.is_absent()) return Value::Nil();
//     return ResolveAndRemember(vm, object, site, key);  // see miss.h
//   }

#ifndef MORPHIC_IC_LOAD_SITE_H_
#define MORPHIC_IC_LOAD_SITE_H_

#include "morphic/ic/access.h"
#include "morphic/ic/site.h"

namespace morphic {

using LoadSite = NamedSite<Access::kLoad>;
using KeyedLoadSite = KeyedSite<Access::kLoad>;

// Finds the target of `object.name(...)`. It has answers of its own, for languages in which methods
// and fields are looked up differently. Test is_constant() first.
using MethodSite = NamedSite<Access::kMethod>;
using KeyedMethodSite = KeyedSite<Access::kMethod>;

// Asks whether the key is there. Any handler but a miss or an absence means that it is.
using HasSite = NamedSite<Access::kHas>;
using KeyedHasSite = KeyedSite<Access::kHas>;

}  // namespace morphic

#endif  // MORPHIC_IC_LOAD_SITE_H_
