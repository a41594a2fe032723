#ifndef MORPHIC_TESTS_CAPI_OK_H_
#define MORPHIC_TESTS_CAPI_OK_H_

#include <morphic/morphic.h>

#include "gtest/gtest.h"

inline void Ok(morphic_error error) {
  EXPECT_EQ(error, MORPHIC_OK) << morphic_error_message(error);
}

#endif  // MORPHIC_TESTS_CAPI_OK_H_
