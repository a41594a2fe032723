/* global steadily */
"use strict";

// Each width has sites of its own, so that each specialised instruction is tested.
const widths = [
  { item: 1, get: (object, key) => object[key], set: (object, key, value) => (object[key] = value) },
  { item: 0.5, get: (object, key) => object[key], set: (object, key, value) => (object[key] = value) },
  { item: "a", get: (object, key) => object[key], set: (object, key, value) => (object[key] = value) },
];
function forEachWarmWidth(body) {
  for (const { item, get, set } of widths) {
    const array = [item, item, item];
    steadily(() => (set(array, 1, item), get(array, 1)), item);
    body(array, get, set);
  }
}

test("an element access follows a shorter, holey or frozen array", () => {
  forEachWarmWidth((array, get, set) => {
    const item = array[0];
    delete array[1];
    array.length = 2;
    steadily(() => [get(array, 1), get(array, 2), get(array, -1)], [undefined, undefined, undefined]);
    Object.preventExtensions(array);
    throws(TypeError, () => set(array, 1, item));
    Object.freeze(array);
    throws(TypeError, () => set(array, 0, item));
    same(get(array, 0), item);
  });
});

test("a hole and an append follow the chain", () => {
  forEachWarmWidth((array, get, set) => {
    const item = array[0];
    const has = (index) => index in array;
    const append = () => { const fresh = [item]; set(fresh, 1, item); return fresh.length; };
    delete array[1];
    steadily(() => [get(array, 1), has(1), append()], [undefined, false, 2]);
    Object.defineProperty(Object.prototype, 1, { get: () => "got", set() {}, configurable: true });
    const results = [get(array, 1), has(1), append()];
    delete Object.prototype[1];
    same(results, ["got", true, 1]);
    Object.setPrototypeOf(array, [, "parent's"]);
    steadily(() => get(array, 1), "parent's");
  });
});

test("an element access follows the array as it widens", () => {
  forEachWarmWidth((array, get, set) => {
    for (const value of [2, -0, 2 ** 31, NaN, undefined, {}, 3]) {
      steadily(() => (set(array, 1, value), get(array, 1)), value);
    }
    set(array, 1e9, "far");
    steadily(() => [get(array, 1), get(array, 1e9)], [3, "far"]);
    Object.defineProperty(array, 1, { get: () => "got" });
    steadily(() => get(array, 1), "got");
    throws(TypeError, () => set(array, 1, 0));
  });
});

test("an element access takes other keys and receivers", () => {
  forEachWarmWidth((array, get, set) => {
    same([get(array, "1"), get(array, -0), get(array, 1.5), get(array, "length")],
         [array[1], array[0], undefined, 3]);
    same([get("xy", 1), get({ 1: "y" }, 1), get(Object("xy"), 1), get(5, 1)], ["y", "y", "y", undefined]);
    throws(TypeError, () => set("xy", 1, "z"));
    throws(TypeError, () => get(null, 1));
    set(array, "length", 1);
    same(Object.keys(array), ["0"]);
  });
});

test("an append stops at a length that has become read-only", () => {
  const array = [];
  const append = () => (array[array.length] = 1);
  steadily(append, 1);
  Object.defineProperty(array, "length", { writable: false });
  throws(TypeError, append);
});

function waysToIterate(array) {
  const looped = [];
  for (const item of array) looped.push(item);
  const { 0: first } = (([item]) => [item])(array);
  return `${looped} ${first} ${[...array]} ${Array.of(...array)}`;
}
// The checks wait until the property is back, since they iterate too.
function whileReplaced(object, key, value, run) {
  const original = Object.getOwnPropertyDescriptor(object, key);
  object[key] = value;
  const result = run();
  if (original) Object.defineProperty(object, key, original);
  else delete object[key];
  return result;
}
const arrayIterators = Object.getPrototypeOf([].values());

test("iteration follows a replaced iterator or next", () => {
  const array = [5, 6];
  const run = () => waysToIterate(array);
  steadily(run, "5,6 5 5,6 5,6");
  same(whileReplaced(array, Symbol.iterator, array.keys, run), "0,1 0 0,1 0,1");
  same(whileReplaced(Array.prototype, Symbol.iterator, array.keys, run), "0,1 0 0,1 0,1");
  same(whileReplaced(arrayIterators, "next", () => ({ done: true }), run), " undefined  ");
  steadily(run, "5,6 5 5,6 5,6");
});

test("leaving an array early follows a return that is added", () => {
  let rest = "not closed";
  function leave() {
    for (const item of [1, 2]) if (item) break;
    return rest;
  }
  steadily(leave, "not closed");
  const close = function () { return { value: (rest = this.next().value) }; };
  same(whileReplaced(Object.getPrototypeOf(arrayIterators), "return", close, leave), 2);
});
