/* global steadily */

test("new follows the constructor's prototype", () => {
  function Make() { this.a = 1; }
  const parentOfNew = () => Object.getPrototypeOf(new Make());
  steadily(parentOfNew, Make.prototype);
  steadily(parentOfNew, (Make.prototype = {}));
  for (Make.prototype of [null, undefined, 0, "text"]) steadily(parentOfNew, Object.prototype);
  steadily(parentOfNew, (Make.prototype = Make));
});

test("one new serves closures of one function, classes and built-ins", () => {
  const closure = () => function () {};
  const make = (Made) => Object.getPrototypeOf(new Made());
  for (const Made of [closure(), closure(), class {}, class extends Map {}, Array]) {
    steadily(() => make(Made), Made.prototype);
  }
  throws(TypeError, () => make(() => {}));
});

test("super() follows the class's parent", () => {
  class Derived extends class { parent = "old"; } {}
  const read = () => new Derived().parent;
  steadily(read, "old");
  Object.setPrototypeOf(Derived, function () { this.parent = "new"; });
  steadily(read, "new");
  Object.setPrototypeOf(Derived, null);
  throws(TypeError, read);
});

test("a call follows its callee", () => {
  const call = (callee) => callee(-1);
  for (const callee of [(a) => -a, (a, b) => b ?? 1, (...all) => all.length, Math.abs, Math.max.bind(0, 1)]) {
    steadily(() => call(callee), 1);
  }
  class Warm {}
  steadily(() => typeof new Warm(), "object");
  throws(TypeError, () => call(Warm));
  throws(TypeError, () => call({}));
});

test("call and apply can be replaced", () => {
  const target = () => "target";
  function forward() { return [target.call(null), target.apply(null, arguments)]; }
  steadily(forward, ["target", "target"]);
  target.call = target.apply = (receiver, list) => String(list);
  steadily(forward, ["undefined", "[object Arguments]"]);
});

test("instanceof follows the chain, the prototype and Symbol.hasInstance", () => {
  function Kind() {}
  const middle = Object.create(Kind.prototype);
  const object = Object.create(middle);
  const ask = () => [object instanceof Kind, 1 instanceof Kind];
  steadily(ask, [true, false]);
  Object.setPrototypeOf(middle, {});
  steadily(ask, [false, false]);
  Kind.prototype = middle;
  steadily(ask, [true, false]);
  Kind.prototype = 1;
  throws(TypeError, ask);
  Object.setPrototypeOf(Kind, { [Symbol.hasInstance]: (value) => value === 1 });
  steadily(ask, [false, true]);
  Object.defineProperty(Kind, Symbol.hasInstance, { value: () => "truthy" });
  steadily(ask, [true, true]);
});

test("instanceof asks a bound function's target, also at a site that has met many", () => {
  const ask = (value, Kind) => value instanceof Kind;
  for (let i = 0; i < 8; i++) steadily(() => ask({}, Object.assign(function () {}, { ["k" + i]: 0 })), false);
  const bound = class { static [Symbol.hasInstance]() { return true; } }.bind();
  steadily(() => bound[Symbol.hasInstance], Function.prototype[Symbol.hasInstance]);
  steadily(() => [ask(1, bound), ask({}, bound)], [true, true]);
});

test("arithmetic follows its operands from integers to anything, and back", () => {
  const compute = (a, b) => [a + b, a - b, a * b, a + 1];
  steadily(() => compute(3, 2), [5, 1, 6, 4]);
  steadily(() => compute(0.5, 1.5), [2, -1, 0.75, 1.5]);
  steadily(() => compute("3", 2), ["32", 1, 6, "31"]);
  steadily(() => compute({ valueOf: () => 3 }, null), [3, 3, 0, 4]);
  steadily(() => compute(0, -2), [-2, 2, -0, 1]);
});
