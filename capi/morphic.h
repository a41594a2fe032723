// <morphic/morphic.h>: maps and inline caches, in C99, for an interpreter that has its own values,
// objects and collector. docs/c.md is the reference, and docs/porting.md the guide.

#ifndef MORPHIC_CAPI_MORPHIC_H_
#define MORPHIC_CAPI_MORPHIC_H_

#include "morphic/capi/guards.h"
#include "morphic/capi/lifetime.h"
#include "morphic/capi/maps.h"
#include "morphic/capi/observer.h"
#include "morphic/capi/runtime.h"
#include "morphic/capi/sites.h"
#include "morphic/capi/version.h"

#endif  // MORPHIC_CAPI_MORPHIC_H_
