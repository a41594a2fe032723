#ifndef MORPHIC_JS_INTERPRETER_HANDLERS_VARIABLES_H_
#define MORPHIC_JS_INTERPRETER_HANDLERS_VARIABLES_H_

#include "morphic/js/interpreter/handlers/definition.h"
#include "morphic/objects/hits.h"

namespace morphic::js::op {

struct Move {
  JS_QUICK Flow Quick(Frame& f, Reg result, Reg value) { return f.Set(result, f[value]); }
};

struct LoadConstant {
  JS_QUICK Flow Quick(Frame& f, Reg result, Value value) { return f.Set(result, value); }
};

struct CheckInitialised {
  JS_QUICK Flow Quick(Frame& f, Reg value, Key /*name*/) { return NextIf(!f[value].is_hole()); }
  static Error Slow(Interpreter& in, Reg value, Key name);
};

struct NewBox {
  JS_QUICK Error Slow(Interpreter& in, Reg result, Reg value) {
    return Finish(in, result, AsValue(Allocated(in.heap().New<Box>(in[value]))));
  }
};

struct LoadBox {
  JS_QUICK Flow Quick(Frame& f, Reg result, Reg box) {
    return f.Set(result, Box::In(f[box]).get());
  }
};

struct StoreBox {
  JS_QUICK Flow Quick(Frame& f, Reg box, Reg value) {
    Box::In(f[box]).Set(f.heap(), f[value]);
    return Flow::kNext;
  }
};

struct LoadCapture {
  JS_QUICK Flow Quick(Frame& f, Reg result, Count index) {
    return f.Set(result, f.function().captures()[index]);
  }
};

struct LoadCapturedBox {
  JS_QUICK Flow Quick(Frame& f, Reg result, Count index) {
    return f.Set(result, Box::In(f.function().captures()[index]).get());
  }
};

struct StoreCapturedBox {
  JS_QUICK Flow Quick(Frame& f, Count index, Reg value) {
    Box::In(f.function().captures()[index]).Set(f.heap(), f[value]);
    return Flow::kNext;
  }
};

// The second operand of these is where a specialised one keeps the value, or its box.

struct LoadGlobal {
  JS_QUICK Flow Quick(Frame& f, Reg result, Value /*kept*/, Site* site) {
    const Object& global = f.interpreter.global();
    return f.SetUnlessHole(result,
                           TryGetField(global, SiteAs<GlobalSite>(site).Find(global.map())));
  }
  static Error Slow(Interpreter& in, Reg result, Value kept, Site* site);
};

struct LoadGlobalConstant {
  JS_QUICK Flow Quick(Frame& f, Reg result, Value kept, Site* /*site*/) {
    return f.Set(result, kept);
  }
};

struct LoadGlobalBox {
  JS_QUICK Flow Quick(Frame& f, Reg result, Value kept, Site* /*site*/) {
    return f.Set(result, Box::In(kept).get());
  }
};

struct StoreGlobal {
  JS_QUICK Flow Quick(Frame& f, Reg value, Value /*kept*/, Site* site) {
    Object& global = f.interpreter.global();
    const Handler handler = SiteAs<StoreSite>(site).Find(global.map());
    return NextIf(TrySetField(f.heap(), global, handler, f[value]));
  }
  static Error Slow(Interpreter& in, Reg value, Value kept, Site* site);
};

struct StoreGlobalBox {
  JS_QUICK Flow Quick(Frame& f, Reg value, Value kept, Site* /*site*/) {
    Box::In(kept).Set(f.heap(), f[value]);
    return Flow::kNext;
  }
};

struct InitialiseGlobal {
  static Error Slow(Interpreter& in, Reg value, Key name);
};

struct DeleteGlobal {
  static Error Slow(Interpreter& in, Reg result, Key name);
};

}  // namespace morphic::js::op

#endif  // MORPHIC_JS_INTERPRETER_HANDLERS_VARIABLES_H_
