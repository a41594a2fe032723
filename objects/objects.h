// The whole object model. Start at vm.h.

#ifndef MORPHIC_OBJECTS_OBJECTS_H_
#define MORPHIC_OBJECTS_OBJECTS_H_

// IWYU pragma: begin_exports
#include "morphic/objects/accessor.h"
#include "morphic/objects/allocation.h"
#include "morphic/objects/array.h"
#include "morphic/objects/array_operations.h"
#include "morphic/objects/debug_print.h"
#include "morphic/objects/enumerator.h"
#include "morphic/objects/hits.h"
#include "morphic/objects/hooks.h"
#include "morphic/objects/index_access.h"
#include "morphic/objects/integrity.h"
#include "morphic/objects/load.h"
#include "morphic/objects/object.h"
#include "morphic/objects/operators.h"
#include "morphic/objects/own_properties.h"
#include "morphic/objects/own_walk.h"
#include "morphic/objects/property_descriptor.h"
#include "morphic/objects/property_key.h"
#include "morphic/objects/prototypes.h"
#include "morphic/objects/store.h"
#include "morphic/objects/string.h"
#include "morphic/objects/symbol.h"
#include "morphic/objects/vm.h"
// IWYU pragma: end_exports

#endif  // MORPHIC_OBJECTS_OBJECTS_H_
