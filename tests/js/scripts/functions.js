/* eslint-disable no-dupe-args, no-func-assign, no-redeclare, no-unassigned-vars */

test("missing arguments are undefined, and extra ones do not reach variables", () => {
  function take(a, b) {
    var local;
    return [a, b, local];
  }
  for (let round = 0; round < 2; round++) {
    same(take(1, 2, 3, 4, 5), [1, 2, undefined]);
    same(take(1), [1, undefined, undefined]);
  }
  same((function (a, a) { return a; })(1, 2), 2);
});

test("a default replaces only undefined, and sees the parameters before it", () => {
  const take = (a = 1, b = a + 1, ...rest) => [a, b, rest];
  same(take(), [1, 2, []]);
  same(take(null, undefined, 3, 4), [null, 1, [3, 4]]);
  throws(ReferenceError, (a = b, b) => {});
  throws(ReferenceError, (a = a) => {});
});

test("defaults do not see the body's variables", () => {
  const outer = "outer";
  function take(a, read = () => [a, outer]) {
    var a, outer = "inner";
    const copied = a;
    a = "changed";
    return [copied, a, read()];
  }
  same(take("given"), ["given", "changed", ["given", "outer"]]);
});

test("length counts the parameters before a default or the rest", () => {
  same([(a, b) => 0, (a, b = 1, c) => 0, ([a], ...b) => 0].map((each) => each.length), [2, 1, 1]);
});

test("an anonymous function is named after its target", () => {
  let assigned, logical;
  assigned = () => {};
  logical ??= class {};
  const [defaulted = function () {}] = [];
  const symbol = Symbol("tag");
  const object = { 1: () => {}, [symbol]() {}, own: function given() {}, get part() { return 0; } };
  object.member = () => {};
  const getter = Object.getOwnPropertyDescriptor(object, "part").get;
  same([assigned, logical, defaulted].map((each) => each.name), ["assigned", "logical", "defaulted"]);
  same([object[1], object[symbol], object.own, getter, object.member].map((each) => each.name),
       ["1", "[tag]", "given", "get part", ""]);
});

test("an expression's own name cannot be changed", () => {
  same((function own() { own = 1; (() => own++)(); return typeof own; })(), "function");
  throws(TypeError, function own() { "use strict"; own = 1; });
  same((function own() { var own; return own; })(), undefined);
});

test("only sloppy code converts its receiver", () => {
  function sloppy() { return this; }
  function strict() { "use strict"; return this; }
  for (let round = 0; round < 2; round++) {
    same([sloppy(), sloppy.call(null), typeof sloppy.call(1)], [globalThis, globalThis, "object"]);
    same([strict(), strict.call(null), strict.call(1)], [undefined, null, 1]);
  }
});

test("new gives the instance unless an object is returned", () => {
  function Make(result) {
    this.target = new.target;
    return result;
  }
  const other = {};
  same([new Make(1).target, new Make(null).target, new Make(other)], [Make, Make, other]);
  same(new (Make.bind(null, 1))().target, Make);
  same(Reflect.construct(Make, [], Array).target, Array);
  Make.call(other);
  same(other.target, undefined);
  throws(TypeError, () => new (() => {})(), "not a constructor");
  throws(TypeError, () => new ({ method() {} }).method(), "not a constructor");
});

test("spread, call, apply and bind pass the same arguments", () => {
  function list(...items) { return [this.id, ...items]; }
  const object = { id: "this", list };
  for (const result of [
    object.list(...[1], 2, ..."", ...new Set([3])),
    list.call.call(list, object, 1, 2, 3),
    list.apply(object, { length: 3, 0: 1, 1: 2, 2: 3 }),
    list.apply.apply(list, [object, [1, 2, 3]]),
    list.bind(object, 1).bind(null, 2)(3),
  ]) same(result, ["this", 1, 2, 3]);
});

test("a long list of arguments arrives like a short one", () => {
  function Count(...items) { return [items.length, new.target, typeof this]; }
  class Derived extends Count {}
  const items = Array(2000).fill(0);
  same([Count(...items), Count.apply(1, items)], Array(2).fill([2000, undefined, "object"]));
  same([new Count(...items), new Derived(...items)], [[2000, Count, "object"], [2000, Derived, "object"]]);
});
