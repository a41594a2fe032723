// Every type of cell that morphic-js adds to the library's, so that no two share a number.

#ifndef MORPHIC_JS_BYTECODE_CELL_TYPES_H_
#define MORPHIC_JS_BYTECODE_CELL_TYPES_H_

#include "morphic/heap/cell.h"

namespace morphic::js {

inline constexpr CellType kCodeType = kHostCell<0>;
inline constexpr CellType kBoxType = kHostCell<1>;
inline constexpr CellType kInstanceSiteType = kHostCell<2>;
inline constexpr CellType kKeyCursorType = kHostCell<3>;
inline constexpr CellType kJsonRecordType = kHostCell<4>;

// The functions come first, side by side.
inline constexpr CellType kScriptFunctionType = kHostObject<0>;
inline constexpr CellType kNativeFunctionType = kHostObject<1>;
inline constexpr CellType kBoundFunctionType = kHostObject<2>;
inline constexpr CellType kErrorType = kHostObject<3>;
inline constexpr CellType kWrapperType = kHostObject<4>;
inline constexpr CellType kStringWrapperType = kHostObject<5>;
inline constexpr CellType kArgumentsType = kHostObject<6>;
inline constexpr CellType kMappedArgumentsType = kHostObject<7>;
inline constexpr CellType kArrayIteratorType = kHostObject<8>;
inline constexpr CellType kStringIteratorType = kHostObject<9>;
inline constexpr CellType kMapType = kHostObject<10>;
inline constexpr CellType kSetType = kHostObject<11>;
inline constexpr CellType kMapIteratorType = kHostObject<12>;
inline constexpr CellType kSetIteratorType = kHostObject<13>;
inline constexpr CellType kRawJsonType = kHostObject<14>;

}  // namespace morphic::js

#endif  // MORPHIC_JS_BYTECODE_CELL_TYPES_H_
