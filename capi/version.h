// The one place where the version is written. The packages read it from here.

#ifndef MORPHIC_CAPI_VERSION_H_
#define MORPHIC_CAPI_VERSION_H_

#define MORPHIC_VERSION "0.2.0"

#endif  // MORPHIC_CAPI_VERSION_H_
