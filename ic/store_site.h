// Sites that write a property.
//
//   void Set(Vm& vm, Object& object, StoreSite& site, Key key, Value value) {
//     const Handler handler = site.Find(object.map);
//     if (handler.is_field()) {
//       object.values[handler.slot()] = value;
//     } else if (handler.is_add() && handler.slot() < object.capacity) {
//       object.values[handler.slot()] = value;
//       object.map = handler.next_map();  // an incremental collector also marks it
//     } else {
//       ResolveAndRemember(vm, object, site, key, value);  // see miss.h
//     }
//   }

#ifndef MORPHIC_IC_STORE_SITE_H_
#define MORPHIC_IC_STORE_SITE_H_

#include "morphic/ic/access.h"
#include "morphic/ic/site.h"

namespace morphic {

// An assignment, which an inherited setter or read-only property may intercept.
using StoreSite = NamedSite<Access::kStore>;
using KeyedStoreSite = KeyedSite<Access::kStore>;

// Makes a plain own property whatever is inherited, as a literal or a class's field does.
using DefineSite = NamedSite<Access::kDefine>;
using KeyedDefineSite = KeyedSite<Access::kDefine>;

}  // namespace morphic

#endif  // MORPHIC_IC_STORE_SITE_H_
