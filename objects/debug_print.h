#ifndef MORPHIC_OBJECTS_DEBUG_PRINT_H_
#define MORPHIC_OBJECTS_DEBUG_PRINT_H_

#include <string>

#include "morphic/objects/property_key.h"
#include "morphic/objects/vm.h"
#include "morphic/runtime/value.h"

namespace morphic {

// Describes any value, for people. It runs no host code and does not collect. An object is shown
// one level deep, with at most some tens of properties:
//
//   Array (map 7, holey double, length 3) [0.5, <hole>, 2] {name: "a" (read-only)}
std::string DebugPrint(const Vm& vm, Value value);
// The same for a value that is not a cell, which needs no VM.
std::string DebugPrintImmediate(Value value);

// The text of a name, `Symbol(description)`, or the digits of an index.
std::string NameOf(PropertyKey key);

}  // namespace morphic

#endif  // MORPHIC_OBJECTS_DEBUG_PRINT_H_
