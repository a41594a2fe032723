// The methods of Array.prototype and String.prototype, by the file that holds them.

#ifndef MORPHIC_JS_BUILTINS_METHOD_TABLES_H_
#define MORPHIC_JS_BUILTINS_METHOD_TABLES_H_

#include "absl/types/span.h"
#include "morphic/js/builtins/define.h"

namespace morphic::js {

absl::Span<const Method> ArrayCallbackMethods();
absl::Span<const Method> ArrayChangeMethods();
absl::Span<const Method> ArrayReadMethods();
absl::Span<const Method> ArraySortMethods();

absl::Span<const Method> StringSearchMethods();
absl::Span<const Method> StringUnicodeMethods();

}  // namespace morphic::js

#endif  // MORPHIC_JS_BUILTINS_METHOD_TABLES_H_
