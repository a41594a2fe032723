// What is not in the language: output, clocks, and a view of the object model.

#include <chrono>
#include <cstdio>
#include <string>

#include "morphic/js/builtins/builtins.h"
#include "morphic/js/builtins/define.h"
#include "morphic/js/builtins/reflection.h"
#include "morphic/js/builtins/symbol.h"
#include "morphic/objects/debug_print.h"

namespace morphic::js {
namespace {

void WriteLine(std::FILE* stream, std::string text) {
  text += '\n';
  std::fwrite(text.data(), 1, text.size(), stream);
}

Result<std::string> JoinArguments(Realm& realm, Arguments arguments) {
  std::string line;
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (i != 0) line += ' ';
    line += JS_TRY(ToDescriptiveString(realm, arguments[i]))->ToUtf8();
  }
  return line;
}

Result<Value> Print(Realm& realm, Arguments arguments) {
  WriteLine(realm.builtin_state().output, JS_TRY(JoinArguments(realm, arguments)));
  return Value();
}

Result<Value> PrintError(Realm& realm, Arguments arguments) {
  const std::string line = JS_TRY(JoinArguments(realm, arguments));
  std::fflush(stdout);  // Both may go to one place.
  WriteLine(stderr, line);
  return Value();
}

Result<Value> ConstructDate(Realm& realm, Arguments /*arguments*/, Object* /*new_target*/) {
  return realm.ThrowUnsupported("dates");
}

Result<Value> RefuseDate(Realm& realm, Arguments arguments) {
  return ConstructDate(realm, arguments, nullptr);
}

Result<Value> DateNow(Realm& /*realm*/, Arguments /*arguments*/) {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return Value::Integer(std::chrono::floor<std::chrono::milliseconds>(now).count());
}

double SteadyMilliseconds() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration<double, std::milli>(now).count();
}

// Its receiver is the time at which the realm was made.
Result<Value> MillisecondsSince(Realm& /*realm*/, Arguments arguments) {
  return Value::Double(SteadyMilliseconds() - arguments.receiver().as_number());
}

Error InstallPerformance(Realm& realm) {
  Object& performance = *JS_TRY(DefineNamespace(realm, "performance"));
  const Key name = JS_TRY(realm.vm().Intern("now"));
  Object* since = JS_TRY(NewNativeFunction(realm, ValueOf(name), 0, MillisecondsSince));
  Object* now = JS_TRY(NewBoundFunction(realm, *since, Value::Double(SteadyMilliseconds()), {}));
  now->SetSlot(realm.heap(), kLengthSlot, Value::Smi(0));
  now->SetSlot(realm.heap(), kNameSlot, ValueOf(name));
  return DefineValue(realm, performance, name, Value(now));
}

Result<Object*> Inspected(Realm& realm, Value value) {
  return RequireObject(realm, value, "the argument");
}

Result<Value> HaveSameMap(Realm& realm, Arguments arguments) {
  const Object* first = JS_TRY(Inspected(realm, arguments[0]));
  return Value::Boolean(first->map() == JS_TRY(Inspected(realm, arguments[1]))->map());
}

// Undefined for an object that has never had elements.
Result<Value> GetElementsKind(Realm& realm, Arguments arguments) {
  const Array* holder = JS_TRY(Inspected(realm, arguments[0]))->element_holder();
  return holder != nullptr ? AsValue(realm.NewString(NameOf(holder->kind()))) : Value();
}

Result<Value> IsDictionary(Realm& realm, Arguments arguments) {
  return Value::Boolean(realm.vm().maps().IsOwned(JS_TRY(Inspected(realm, arguments[0]))->map()));
}

Result<Value> PrintForDebugging(Realm& realm, Arguments arguments) {
  WriteLine(realm.builtin_state().output, DebugPrint(realm.vm(), arguments[0]));
  return Value();
}

constexpr Method kConsoleFunctions[] = {
    {"log", 0, Print},
    {"error", 0, PrintError},
    {"warn", 0, PrintError},
};

constexpr Method kDateFunctions[] = {
    {"now", 0, DateNow},
    {"parse", 1, RefuseDate},
    {"UTC", 7, RefuseDate},
};

constexpr Method kMorphicFunctions[] = {
    {"haveSameMap", 2, HaveSameMap},
    {"elementsKind", 1, GetElementsKind},
    {"isDictionary", 1, IsDictionary},
    {"debugPrint", 1, PrintForDebugging},
};

}  // namespace

Error InstallHost(Realm& realm) {
  JS_TRY(DefineMethods(realm, realm.global(), {{"print", 0, Print}}));
  JS_TRY(DefineMethods(realm, *JS_TRY(DefineNamespace(realm, "console")), kConsoleFunctions));
  Object& date_prototype = *JS_TRY(NewObject(realm.vm(), realm.intrinsics().object_prototype));
  Object& date = *JS_TRY(DefineConstructor(realm, "Date", 7, ConstructDate, date_prototype));
  JS_TRY(DefineMethods(realm, date, kDateFunctions));
  JS_TRY(InstallPerformance(realm));
  Object& morphic = *JS_TRY(DefineNamespace(realm, "morphic"));
  JS_TRY(DefineMethods(realm, morphic, kMorphicFunctions));
  return InstallHeapFunctions(realm, morphic);
}

}  // namespace morphic::js
