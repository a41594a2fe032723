/* global absent */

function caught(body) {
  try { body(); } catch (error) { return error; }
}

test("a message names what went wrong", () => {
  const object = { number: 1 };
  throws(ReferenceError, () => absent, "absent is not defined");
  throws(TypeError, () => object.none.part, 'cannot read property "part" of undefined');
  throws(TypeError, () => (object.none[0] = 1), "cannot set property 0 of undefined");
  throws(TypeError, () => object.number(), "number is not a function: it is 1");
  throws(TypeError, () => new object.number(), "object.number is not a constructor");
  throws(TypeError, () => "a" in object.number, "'in' cannot look for");
  throws(TypeError, () => object instanceof object, "'instanceof'");
});

test("a stack trace names the callers, from the inside", () => {
  const object = { get part() { return [0].map(function callback() { throw new Error("text"); }); } };
  const [heading, ...frames] = caught(function outer() { object.part; }).stack.split("\n");
  same(heading, "Error: text");
  same(frames.slice(0, 4).map((frame) => frame.trim().split(" ")[1]),
       ["callback", "part", "outer", "caught"]);
});

test("a frame gives its line, and its column in characters", () => {
  const placeOf = (error) => error.stack.split("\n")[1].split(":").slice(-2).map((n) => parseInt(n));
  const first = placeOf(new Error());
  const [, second] = ["éé", placeOf(new Error())];
  same([first[1], second[0] - first[0], second[1]], [25, 1, 37]);
});

test("a missing feature is named", () => {
  throws(TypeError, () => /a/, "regular expressions are not supported");
  throws(ReferenceError, () => eval("1"), "eval is not supported");
  throws(ReferenceError, () => new Proxy({}, {}), "Proxy is not supported");
  throws(ReferenceError, () => new Uint8Array(1), "Uint8Array is not supported");
  same(typeof Promise, "undefined");
});

test("runaway recursion is a RangeError, and the program goes on", () => {
  throws(RangeError, function plain() { plain(); }, "stack");
  throws(RangeError, () => ({ get part() { return this.part; } }).part, "stack");
  throws(RangeError, () => +{ valueOf() { return +this; } }, "stack");
  const once = [0];
  throws(RangeError, function callback() { once.forEach(callback); }, "stack");
  const depth = (n) => (n === 0 ? 0 : 1 + depth(n - 1));
  same(depth(5000), 5000);
});

test("runaway recursion with a long list of arguments does not fill the heap", () => {
  const items = Array(20000).fill(0);
  let depth = 0;
  function again(...rest) {
    if (++depth === 100) return;
    return new.target ? new again(...rest) : again(...rest);
  }
  throws(RangeError, () => again(...items), "stack");
  depth = 0;
  throws(RangeError, () => new again(...items), "stack");
});
