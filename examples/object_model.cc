// What a new language gets from the whole object model. The program is, in JavaScript:
//
//   const shape = {get area() { return this.width * this.height; }};
//   const boxes = [];
//   for (let i = 1; i <= 1000; i++) boxes.push({__proto__: shape, width: i, height: 2});
//   let total = 0;
//   for (let i = 0; i < boxes.length; i++) total += boxes[i].area;

#include <array>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <memory>
#include <utility>

#include "morphic/objects/objects.h"

using morphic::Error, morphic::Key, morphic::Object, morphic::Result, morphic::Value, morphic::Vm;

// A real interpreter would throw its language's exception.
void Check(Error error) {
  if (error == Error::kNone) return;
  std::cerr << "error: " << morphic::Describe(error) << '\n';
  std::exit(1);
}

template <typename T>
T Check(Result<T> result) {
  Check(result.error());
  return *result;
}

// A type of the host's: a function, with its constants and its sites. This one multiplies two
// properties of its receiver.
struct Function : Object {
  static constexpr morphic::CellType kType = morphic::kHostObject<0>;
  static constexpr const char* kName = "Function";

  Function(morphic::MapId map, Key first, Key second, morphic::SiteBlock block)
      : Object(kType, map), keys({first, second}), sites(std::move(block)) {}

  void Trace(morphic::Tracer& tracer) const {
    for (Key key : keys) tracer.Visit(key);
  }

  std::array<Key, 2> keys;
  morphic::SiteBlock sites;  // Freed with the function, by its destructor.
};

// The library calls this for getters and setters.
class Interpreter : public morphic::Caller {
  Result<Value> Call(Vm& vm, Value callee, Value receiver, absl::Span<const Value>) override {
    const Function& function = *morphic::As<Function>(callee);
    Value product = Value::Smi(1);
    for (size_t i = 0; i < 2; ++i) {
      auto& site = function.sites.at<morphic::LoadSite>(i);
      const Result<Value> factor = Get(vm, receiver, function.keys[i], site);
      if (!factor.ok()) return factor;
      if (!factor->is_number()) return Error::kThrown;
      product = Multiply(product, *factor);
    }
    return product;
  }
};

int main() {
  const std::unique_ptr<Vm> owner = Vm::Create().value();
  Vm& vm = *owner;
  Interpreter interpreter;
  vm.set_caller(&interpreter);

  // Local variables need no handles: the collector scans the stack.
  const Key keys[] = {Check(vm.Intern("width")), Check(vm.Intern("height"))};
  const Key area = Check(vm.Intern("area"));
  Function* getter =
      Check(vm.New<Function>(nullptr, keys[0], keys[1], vm.caches().NewSites(2).value()));
  Object* shape = Check(NewObject(vm, nullptr));
  Check(DefineOwn(vm, *shape, area, {.getter = Value(getter)}));

  morphic::ObjectSite literal(vm);
  morphic::Array* boxes = Check(NewArray(vm, nullptr));
  for (int32_t i = 1; i <= 1000; ++i) {
    Object* box = Check(literal.New(shape, keys, {Value::Smi(i), Value::Smi(2)}));
    Check(Push(vm, *boxes, Value(box)));
  }
  vm.heap().CollectFull();

  const morphic::SiteBlock sites = vm.caches().NewSites(2).value();
  auto& index_site = sites.at<morphic::IndexSite>(0);
  auto& area_site = sites.at<morphic::LoadSite>(1);
  Value total = Value::Smi(0);
  for (uint32_t i = 0; i < boxes->length(); ++i) {
    const Value box = Check(GetElement(vm, *boxes, i, index_site));
    total = Add(total, Check(Get(vm, box, area, area_site)));
  }

  std::cout << DebugPrint(vm, Check(GetElement(vm, *boxes, 0, index_site))) << '\n'
            << "total " << DebugPrint(vm, total) << "; the boxes are " << NameOf(boxes->kind())
            << "; `.area` is " << NameOf(area_site.state()) << '\n';
}
