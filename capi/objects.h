// <morphic/objects.h>: the whole object model, in C99, for a new language. docs/c.md is the
// reference, and docs/objects.md has the model.

#ifndef MORPHIC_CAPI_OBJECTS_H_
#define MORPHIC_CAPI_OBJECTS_H_

#include "morphic/capi/objects/arrays.h"
#include "morphic/capi/objects/host_types.h"
#include "morphic/capi/objects/properties.h"
#include "morphic/capi/objects/strings.h"
#include "morphic/capi/objects/values.h"
#include "morphic/capi/objects/vm.h"
#include "morphic/morphic.h"

#endif  // MORPHIC_CAPI_OBJECTS_H_
