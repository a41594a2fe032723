/* global steadily */
"use strict";

test("a store to a field follows its attributes", () => {
  const object = { a: 0 };
  const key = "a";
  let seen;
  const stores = [() => ((object.a = 1), object.a), () => ((object[key] = 1), object.a)];
  for (const store of stores) steadily(store, 1);
  Object.defineProperty(object, "a", { writable: false });
  for (const store of stores) throws(TypeError, store);
  Object.defineProperty(object, "a", { get: () => seen, set(value) { seen = -value; } });
  for (const store of stores) steadily(store, -1);
  Object.defineProperty(object, "a", { set: undefined });
  for (const store of stores) throws(TypeError, store);
  delete object.a;
  for (const store of stores) steadily(store, 1);
  Object.freeze(object);
  for (const store of stores) throws(TypeError, store);
});

test("a store that adds follows the chain", () => {
  const top = {};
  const parent = Object.create(top);
  function add(object = Object.create(parent)) {
    object.a = 1;
    return Object.keys(object);
  }
  steadily(add, ["a"]);
  throws(TypeError, () => add(Object.preventExtensions(Object.create(parent))));
  Object.defineProperty(top, "a", { set(value) { this.b = value; }, configurable: true });
  steadily(add, ["b"]);
  delete top.a;
  steadily(add, ["a"]);
  Object.setPrototypeOf(parent, Object.freeze({ a: 0 }));
  throws(TypeError, add);
});

test("a warm store to an object that becomes a parent is seen by its children", () => {
  const parent = { a: 0 };
  const store = (value) => (parent.a = value);
  steadily(() => store(1), 1);
  const child = Object.create(parent);
  const read = () => child.a;
  for (const value of [2, 3, 4]) steadily(read, store(value));
});

test("a store to length cuts an array, after other objects", () => {
  const cut = (object, length) => ((object.length = length), Object.keys(object));
  steadily(() => cut({ length: 2 }, 1), ["length"]);
  steadily(() => cut([1, 2], 1), ["0"]);
  steadily(() => cut([1, 2], "1"), ["0"]);
  throws(RangeError, () => cut([], -1));
  throws(TypeError, () => cut(Object.seal([1, 2]), 1));
});

test("fields and literals ignore a setter that appears in the chain", () => {
  const key = "fresh";
  class Fields { fresh = 1; }
  const make = () => [new Fields(), { fresh: 1 }, { [key]: 1 }, { ...{}, fresh: 1 }].map((o) => o.fresh);
  steadily(make, [1, 1, 1, 1]);
  Object.defineProperty(Object.prototype, key, { set() {}, configurable: true });
  steadily(make, [1, 1, 1, 1]);
  delete Object.prototype.fresh;
});

test("a literal is fresh, whatever happened to the earlier ones", () => {
  steadily(() => {
    const [object, array] = [{ a: 1 }, [1, 2]];
    const before = JSON.stringify([object, array]);
    object.b = array[0] = 0.5;
    delete object.a;
    array[5] = object;
    Object.freeze(array);
    return before;
  }, '[{"a":1},[1,2]]');
});
