// Sites for questions other than a property by name. objects/ shows how a host answers each.

#ifndef MORPHIC_IC_OTHER_SITES_H_
#define MORPHIC_IC_OTHER_SITES_H_

#include "morphic/ic/access.h"
#include "morphic/ic/site.h"

namespace morphic {

// Reads a global variable. The receiver is the global object, whose own values can be constants.
using GlobalSite = NamedSite<Access::kGlobal>;

// An access by index. It asks whether the receiver inherits any indexed property. While the answer
// is an absence, a hole or an index past the end reads as nothing, and a store to it just adds.
using IndexSite = NamedSite<Access::kIndex>;

// Asks whether an object inherits from the one whose address is the key.
using InstanceOfSite = KeyedSite<Access::kInstanceOf>;

// Asks for the list of enumerable keys, own and inherited.
using EnumerationSite = NamedSite<Access::kEnumerate>;

}  // namespace morphic

#endif  // MORPHIC_IC_OTHER_SITES_H_
