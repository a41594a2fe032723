/* global first, loose:writable, second, steadily */

var declared = 1;
let lexical = 1;
function callee() { return "old"; }

test("a global that was constant is changed in each way", () => {
  const read = () => [declared, callee(), lexical];
  steadily(read, [1, "old", 1]);
  globalThis.callee = () => "new";
  steadily(read, [1, "new", 1]);
  for (const value of [2, 3, {}, 0.5]) {
    declared = lexical = value;
    steadily(read, [value, "new", value]);
  }
  Object.defineProperty(globalThis, "declared", { value: 4 });
  steadily(read, [4, "new", 0.5]);
});

test("a running loop sees each of its globals change", () => {
  Object.assign(globalThis, { first: 0, second: 0 });
  let seen = "";
  for (let i = 0; i < 9; i++) {
    if (i === 3) globalThis.first = 1;
    if (i === 6) Reflect.set(globalThis, "second", 2);
    seen += first + second;
  }
  same(seen, "000111333");
});

test("a load follows a global that comes, becomes a getter and goes", () => {
  const read = () => loose;
  const type = () => typeof loose;
  steadily(type, "undefined");
  steadily(read, (Object.prototype.loose = "inherited"));
  steadily(read, (globalThis.loose = 1));
  steadily(type, "number");
  delete Object.prototype.loose;
  Object.defineProperty(globalThis, "loose", { get: () => "got" });
  steadily(read, "got");
  delete globalThis.loose;
  throws(ReferenceError, read);
  steadily(type, "undefined");
});

test("a store follows a global that becomes read-only, a setter, or absent", () => {
  function store() {
    "use strict";
    loose = 1;
    return loose;
  }
  let seen;
  globalThis.loose = 0;
  steadily(store, 1);
  Object.defineProperty(globalThis, "loose", { writable: false });
  throws(TypeError, store);
  Object.defineProperty(globalThis, "loose", { get: () => seen, set(value) { seen = -value; } });
  steadily(store, -1);
  delete globalThis.loose;
  throws(ReferenceError, store);
});

test("a global keeps its value while others are added and removed", () => {
  for (let i = 0; i < 100; i++) globalThis["filler" + i] = i;
  loose = 0;
  const step = () => (loose++, --loose);
  steadily(step, 0);
  for (let i = 0; i < 100; i++) delete globalThis["filler" + i];
  steadily(step, 0);
});
