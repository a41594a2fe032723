#include "morphic/js/interpreter/global_lexicals.h"

namespace morphic::js {

Error GlobalLexicals::Declare(Key name, bool is_constant) {
  Vm& vm = realm_.vm();
  Box* box = JS_TRY(Allocated(vm.heap().New<Box>(Value::Hole())));
  if (!CanInsert(lexicals_)) return Error::kOutOfMemory;
  lexicals_.emplace(name, Lexical{box, is_constant});
  if (!JS_TRY(Has(vm, realm_.global(), name))) return Error::kNone;

  // So rare that it may as well forget everything.
  vm.caches().ForEachSite([&](Site& site) { vm.caches().Reset(site); });
  if (shadowing_) vm.runtime().guards().Fire(shadowing_);
  return Error::kNone;
}

bool GlobalLexicals::WatchShadowing(Dependent& dependent) {
  Guards& guards = realm_.vm().runtime().guards();
  if (!shadowing_) {
    const Result<Guard> guard = guards.New();
    if (!guard.ok()) return false;
    shadowing_ = *guard;
  }
  guards.Watch(shadowing_, dependent);
  return true;
}

void GlobalLexicals::Trace(Tracer& tracer) const {
  for (const auto& [name, lexical] : lexicals_) {
    tracer.Visit(name);
    tracer.Visit(lexical.box);
  }
}

}  // namespace morphic::js
