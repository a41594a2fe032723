test("bind fixes the receiver and the first arguments", () => {
  function list(a, b, c) {
    "use strict";
    return [this, a, b, c];
  }
  const bound = list.bind(1, 2).bind("ignored", 3);
  same(bound(4), [1, 2, 3, 4]);
  same([bound.name, bound.length], ["bound bound list", 1]);
  same(list.apply(1, { length: 2, 0: 2, 1: 3 }), [1, 2, 3, undefined]);
  throws(TypeError, () => list.apply(1, "ab"));
});

test("a bound function follows its target's length, name and prototype", () => {
  class Base {}
  class Derived extends Base {}
  Object.defineProperties(Derived, { length: { get: () => Infinity }, name: { value: 1 } });
  const Bound = Derived.bind(null, 1);
  same([Bound.length, Bound.name, Object.getPrototypeOf(Bound)], [Infinity, "bound ", Base]);
  same([new Bound() instanceof Derived, new Derived() instanceof Bound], [true, true]);
});

test("a function that is bound twice is a constructor only if its target is", () => {
  same(new (Array.bind(null, 1).bind(null, 2))(3), [1, 2, 3]);
  throws(TypeError, () => new ((() => {}).bind().bind())(), "constructor");
});

test("toString gives the source, or says that there is none", () => {
  same(String((é) => /* € */ é), "(é) => /* € */ é");
  same(String(Object.keys), "function keys() { [native code] }");
  throws(TypeError, () => Function.prototype.toString.call({}));
});

test("Function() with no text makes an empty function", () => {
  const Empty = new Function();
  same([Empty(), new Empty().constructor, String(Empty)], [undefined, Empty, "function anonymous(\n) {\n\n}"]);
});

test("caller and arguments are poisoned", () => {
  throws(TypeError, () => (() => {}).caller);
  throws(TypeError, () => ((() => {}).arguments = 1));
});

test("an error has a message and a cause only if it was given them", () => {
  const hasBoth = (error) => [Object.hasOwn(error, "message"), Object.hasOwn(error, "cause")];
  same(hasBoth(RangeError(undefined, {})), [false, false]);
  same(hasBoth(new RangeError("", { cause: undefined })), [true, true]);
  same(new AggregateError(new Set([1, 2]), "both").errors, [1, 2]);
  same(Object.getPrototypeOf(URIError), Error);
  same([Error.isError(new EvalError()), Error.isError(Error.prototype)], [true, false]);
});

test("an error's text leaves out what is empty", () => {
  const textOf = (error) => Error.prototype.toString.call(error);
  same([{}, { message: 1 }, { name: "", message: "m" }].map(textOf), ["Error", "Error: 1", "m"]);
});

test("stack names the error and its frames, until it is assigned", () => {
  function maker() {
    return new TypeError("what");
  }
  const error = maker();
  same(error.stack.startsWith("TypeError: what\n    at maker ("), true);
  error.stack = "mine";
  same([error.stack, Object.keys(error).length], ["mine", 0]);
  throws(TypeError, () => (Error.prototype.stack = "all"));
});

test("the registry knows only its own symbols", () => {
  same(Symbol.for("1"), Symbol.for(1));
  const symbols = [Symbol.for("1"), Symbol("1"), Symbol(), Symbol.iterator];
  same(symbols.map(Symbol.keyFor), ["1", undefined, undefined, undefined]);
  same([Symbol().description, Object(Symbol("é€")).toString()], [undefined, "Symbol(é€)"]);
  throws(TypeError, () => new Symbol());
});

test("Boolean converts, and wraps with new", () => {
  same([Boolean(""), new Boolean([]).valueOf(), String(new Boolean(0))], [false, true, "false"]);
  throws(TypeError, () => Boolean.prototype.valueOf.call(1));
});
