#ifndef MORPHIC_JS_REALM_ERROR_OBJECT_H_
#define MORPHIC_JS_REALM_ERROR_OBJECT_H_

#include "morphic/js/bytecode/cell_types.h"
#include "morphic/js/realm/realm.h"

namespace morphic::js {

struct ErrorObject : ObjectWithSlots<2> {
  static constexpr CellType kType = kErrorType;
  static constexpr const char* kName = "Error";

  // Takes the stack trace. It has no message yet.
  static Result<ErrorObject*> New(Realm& realm, Object* prototype) {
    return realm.vm().New<ErrorObject>(prototype, JS_TRY(realm.CaptureStackTrace()));
  }

  ErrorObject(MapId map, Store* frames) : ObjectWithSlots(kType, map), stack_trace(frames) {}
  void Trace(Tracer& tracer) const { tracer.Visit(stack_trace); }

  Store* stack_trace;
};

}  // namespace morphic::js

#endif  // MORPHIC_JS_REALM_ERROR_OBJECT_H_
