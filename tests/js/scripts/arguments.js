/* global steadily */

/* eslint-disable no-dupe-args, no-redeclare, no-shadow-restricted-names, no-unassigned-vars */

test("sloppy arguments alias the parameters that were passed", () => {
  (function (a, b, missing) {
    a = "a";
    arguments[1] = "b";
    missing = "missing";
    same([arguments[0], b, arguments[2], arguments.length], ["a", "b", undefined, 2]);
  })(1, 2);
  (function (a, a) {
    a = "later";
    same([...arguments], [1, "later"]);
  })(1, 2);
});

test("the alias outlives the call", () => {
  const [list, read] = (function (a) { return [arguments, () => a]; })(1);
  list[0] = 2;
  same(read(), 2);
});

test("deleting, freezing or redefining an element ends its alias", () => {
  const after = (change) => (function (a) {
    a = 2;
    change(arguments);
    a = 3;
    return arguments[0];
  })(1);
  same(after(Object.seal), 3);
  same(after((list) => delete list[0]), undefined);
  same(after(Object.freeze), 2);
  same(after((list) => Object.defineProperty(list, 0, { writable: false })), 2);
  same(after((list) => Object.defineProperty(list, 0, { get: () => "got" })), "got");
});

test("strict code and defaults have no alias and no callee", () => {
  function strict(a) { "use strict"; a = 2; return arguments; }
  function defaulted(a = 0) { a = 2; return arguments; }
  for (const list of [strict(1), defaulted(1)]) {
    same(list[0], 1);
    throws(TypeError, () => list.callee);
  }
});

test("arguments that are only peeked at read like an object", () => {
  function peek() { return arguments[arguments[0]]; }
  same([peek(1, "x"), peek("1", "x"), peek(1.0), peek(-1), peek(0.5)],
       ["x", "x", undefined, undefined, undefined]);
  same([peek("length", 0), peek("callee"), peek(Symbol.iterator)], [2, peek, [].values]);
  Object.prototype[1] = "inherited";
  same(peek(1), "inherited");
  delete Object.prototype[1];
  same((function (a, b, ...rest) { return [arguments.length, rest]; })(1, 2, 3), [3, [3]]);
});

test("peeked arguments become one object once something sees them", () => {
  const thief = { apply(receiver, list) { list.length = 1; list[0] = "changed"; return list; } };
  (function () {
    same(thief.apply(null, arguments), thief.apply(null, arguments));
    same([arguments.length, arguments[0]], [1, "changed"]);
    same(Array.of.apply(null, arguments), ["changed"]);
  })(1, 2);
});

test("apply passes on what the parameters now hold", () => {
  same((function () { return Array.of.apply(null, arguments); })(1, 2), [1, 2]);
  same((function (a) { a = 5; return Array.of.apply(null, arguments); })(1, 2), [5, 2]);
  same((function () { return arguments[0](); })(function () { return this.length; }, 0), 2);
});

test("a declaration can take the name", () => {
  same((function (arguments) { return arguments; })(1), 1);
  same((function () { var arguments; return arguments.length; })(1), 1);
  same((function () { let arguments = 2; return arguments; })(1), 2);
  same((function () { function arguments() {} return typeof arguments; })(), "function");
});

test("a warm read of a passed `arguments` sees holes, getters and parameters", () => {
  const first = (list) => list[0];
  const unmapped = (function () { return arguments; })("own");
  steadily(() => first(unmapped), "own");
  delete unmapped[0];
  steadily(() => first(unmapped), undefined);
  Object.defineProperty(unmapped, 0, { get: () => "got" });
  steadily(() => first(unmapped), "got");
  steadily(() => (function (a) { a = "assigned"; return [first(arguments), a][0]; })("given"), "assigned");
});
