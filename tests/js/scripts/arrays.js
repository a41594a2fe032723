// The Array constructor and the methods of arrays.
/* global steadily */

const range = (count) => Array.from({length: count}, (_, i) => i);
const keysOf = (array) => Object.keys(array).join();

function withInheritedElement(index, value, body) {
  Array.prototype[index] = value;
  try {
    body();
  } finally {
    Array.prototype.length = 0;
  }
}

test("the constructor takes a length or elements", () => {
  same(Array(3).length, 3);
  same(keysOf(Array(3)), "");
  same(Array("3"), ["3"]);
  same(Array(1, 2), [1, 2]);
  for (const length of [-1, 1.5, NaN, 2 ** 32]) throws(RangeError, () => Array(length));
});

test("from reads iterables and things like arrays", () => {
  same(Array.from("a\u{1f600}"), ["a", "\u{1f600}"]);
  same(Array.from({length: 2, 0: 5}, (x, i) => x ?? i), [5, 1]);
  same(keysOf(Array.from([1, , 3])), "0,1,2");
  const own = [1, 2];
  own[Symbol.iterator] = () => [7].values();
  same(Array.from(own), [7]);
});

test("from closes the iterator if the mapper throws", () => {
  let closed = false;
  const iterator = {next: () => ({}), return: () => (closed = true)};
  throws(TypeError, () => Array.from({[Symbol.iterator]: () => iterator}, (x) => x.y));
  same(closed, true);
});

test("a subclass gets results of its own class, or of its species", () => {
  class List extends Array {}
  const list = List.of(1, 2, 3);
  for (const result of [list.map((x) => x), list.slice(), list.concat(), list.flat(), List.from(list)]) {
    same(result instanceof List, true);
    same(result.join(), "1,2,3");
  }
  same(list.toSorted() instanceof List, false);
  Object.defineProperty(List, Symbol.species, {value: null});
  same(list.slice() instanceof List, false);
});

test("a change of species is seen after many calls", () => {
  const array = [1, 2];
  const original = Object.getOwnPropertyDescriptor(Array, Symbol.species);
  for (let i = 0; i < 20; i++) array.slice();
  Object.defineProperty(Array, Symbol.species, {get: () => Object});
  const changed = array.slice();
  Object.defineProperty(Array, Symbol.species, original);
  same(Array.isArray(changed), false);
  same(array.slice(), [1, 2]);
  array.constructor = 1;
  throws(TypeError, () => array.slice());
});

test("each method does to an array what it does to a plain object", () => {
  const calls = [
    ["push", 7, 8], ["pop"], ["shift"], ["unshift", 0.5], ["unshift", "a", 1], ["splice", 1, 2, "x"],
    ["splice", -1, 0, 1, 2], ["reverse"], ["fill", 9, 1, -1], ["copyWithin", 1, 0], ["sort"],
    ["slice", 1], ["indexOf", 3], ["lastIndexOf", "b", -1], ["includes", undefined], ["at", -1],
    ["with", 0, null], ["toSpliced", 1, 1], ["toReversed"], ["toSorted"], ["join", "--"],
  ];
  const show = (value) => Object(value) === value ? Object.entries(value).join(";") + value.length : value;
  for (const source of [[3, 20, 1], [3, , 1.5, ,], ["b", undefined, , 3, "a"]]) {
    for (const [name, ...rest] of calls) {
      const array = source.slice();
      const object = Object.defineProperty({...source}, "length", {value: source.length, writable: true});
      same(show(array[name](...rest)), show(Array.prototype[name].apply(object, rest)));
      same(show(array), show(object));
    }
  }
});

test("holes read through the prototype", () => withInheritedElement(1, "up", () => {
  same(keysOf([0, , 2].slice()), "0,1,2");
  same([0, , 2].indexOf("up"), 1);
  same([0, , 2, 3].reverse(), [3, 2, "up", 0]);
  same(["z", , "a"].sort(), ["a", "up", "z"]);
}));

test("a callback may resize or widen the array", () => {
  same([1, 2, 3].filter((x, i, array) => array.pop()), [1, 2]);
  same([1, 2].map((x, i, array) => (array.push(0), array[1] = "b", x)), [1, "b"]);
  same([1, 2, 3].findIndex((x, i, array) => (array.length = 1, x === undefined)), 1);
});

test("a conversion may shorten the array", () => {
  const shortening = (array) => ({valueOf: () => (array.length = 1, 0)});
  let array = [1, 2, 3];
  same(keysOf(array.slice(shortening(array))), "0");
  array = [1, 2, 3];
  same(array.includes(undefined, shortening(array)), true);
  array = [1, 2, 3];
  same(array.fill(0, shortening(array)), [0, 0, 0]);
});

test("a frozen array refuses every change", () => {
  for (const name of ["push", "pop", "shift", "unshift", "splice", "reverse", "sort", "fill"]) {
    throws(TypeError, () => Object.freeze([2, 1])[name]());
  }
});

test("lengths reach 2^53 - 1 and no further", () => {
  const object = {length: 2 ** 53 - 2};
  same(Array.prototype.push.call(object, "last"), 2 ** 53 - 1);
  same(Array.prototype.lastIndexOf.call(object, "last"), 2 ** 53 - 2);
  throws(TypeError, () => Array.prototype.push.call(object, 1));
  throws(RangeError, () => Array.prototype.toReversed.call(object));
  const longest = Array(2 ** 32 - 1);
  throws(RangeError, () => longest.push("past"));
  same(longest[2 ** 32 - 1], "past");
});

test("concat spreads arrays and what asks for it", () => {
  same([1].concat([2.5], "a", {length: 1, 0: 4, [Symbol.isConcatSpreadable]: true}), [1, 2.5, "a", 4]);
  same(keysOf([, 1].concat([, 3, ,], 5)), "1,3,5");
});

test("reduce needs something to start from", () => {
  same([, 1, 2].reduceRight((total, x) => total + "" + x), "21");
  throws(TypeError, () => [,].reduce(() => 0));
});

test("flat goes as deep as it is asked, and a cycle is a RangeError", () => {
  same([1, [2, , [3]]].flat().length, 3);
  same([1, [2, [3, [4]]]].flat(Infinity), [1, 2, 3, 4]);
  same([1, 2].flatMap((x) => [x, -x]), [1, -1, 2, -2]);
  const cycle = [];
  cycle.push(cycle);
  throws(RangeError, () => cycle.flat(Infinity));
});

test("join gives nothing for a cycle, and recovers from an exception", () => {
  const array = [1, null, 2.5];
  array.push([array, "\u20ac"]);
  same(array.join("-"), "1--2.5-,\u20ac");
  array.push(Symbol());
  throws(TypeError, () => array.join());
  array.length = 1;
  same(String(array), "1");
  same(["a", "", "\xe9b"].join(", "), "a, , \xe9b");
});

test("sort with no function orders by text, with undefined and then holes last", () => {
  same([10, 9, -1, 1, 100, -20, 0, 2147483647, -2147483647].sort(),
       [-1, -20, -2147483647, 0, 1, 10, 100, 2147483647, 9]);
  same(["\u0100a", "\xffz", "same-prefix-b", "same-prefix-a", "a\0", "a"].sort(),
       ["a", "a\0", "same-prefix-a", "same-prefix-b", "\xffz", "\u0100a"]);
  const array = [, undefined, "z", 1].sort();
  same(array.slice(0, 3), [1, "z", undefined]);
  same(keysOf(array), "0,1,2");
});

test("sort is stable", () => {
  for (const keyOf of [(i) => i * 37 % 11, (i) => -(i >> 1), (i) => i % 70]) {
    const sorted = range(200).sort((a, b) => keyOf(a) - keyOf(b));
    same(sorted, range(200).sort((a, b) => keyOf(a) - keyOf(b) || a - b));
    same(sorted.every((x, i) => i === 0 || keyOf(sorted[i - 1]) <= keyOf(x)), true);
  }
});

test("sort compares sorted input once an element", () => {
  let calls = 0;
  range(100).sort((a, b) => (calls++, a - b));
  same(calls, 99);
});

test("sort loses nothing to a function that contradicts itself, throws or empties the array", () => {
  let calls = 0;
  same(range(100).sort(() => calls++ % 3 - 1).sort((a, b) => a - b), range(100));
  const array = range(40).map((i) => ({i}));
  throws(TypeError, () => array.sort((a, b) => a.i === 30 ? a.x.y : b.i - a.i));
  same(array[0].i, 0);
  array.sort((a, b) => (array.length = 0, [b.i - a.i][0]));
  same(array.map((item) => item.i), range(40).reverse());
});

test("iterators give keys, values and entries", () => {
  same([...["a", ,].keys()], [0, 1]);
  same([...["a"].entries()][0], [0, "a"]);
  same([][Symbol.iterator], [].values);
});

test("a warm method sees each change of an array's species", () => {
  class Other extends Array {}
  const array = [1, 2];
  const made = () => array.map((n) => n).constructor;
  const species = Object.getOwnPropertyDescriptor(Array, Symbol.species);
  steadily(made, Array);
  Object.defineProperty(Array, Symbol.species, { get: () => Other });
  steadily(made, Other);
  Object.defineProperty(Array, Symbol.species, species);
  steadily(made, Array);
  Array.prototype.constructor = Other;
  steadily(made, Other);
  Array.prototype.constructor = Array;
  steadily(made, Array);
  array.constructor = Other;
  steadily(made, Other);
});

test("`with` widens only its copy, and reads through holes", () => {
  const array = [1, 2, 3];
  same([array.with(1, 0.5), array.with(-1, "x"), array.toSpliced(0, 2, {}, 7)[1], array], [[1, 0.5, 3], [1, 2, "x"], 7, [1, 2, 3]]);
  same(Object.setPrototypeOf([1, , 3], Object.assign([], { 1: "inherited" })).with(0, 0), [0, "inherited", 3]);
  same(array.with({ valueOf: () => (array.length = 1) - 1 }, 9), [9, undefined, undefined]);
});

test("a small array keeps its elements as it grows and widens", () => {
  for (let count = 0; count < 20; count++) {
    for (const last of [7, 0.5, "text", -(2 ** 31)]) {
      const array = [].concat();
      for (let i = 0; i < count; i++) array.push(i);
      array.push(last);
      same(array, Array.from({ length: count + 1 }, (_, i) => (i < count ? i : last)));
    }
  }
});

test("`delete` spares permanent elements, and tells those who inherit", () => {
  same([delete Object.freeze([1])[0], delete Object.seal({ 0: 1 })[0]], [false, false]);
  same(delete Object.defineProperty([1, 2], 0, { configurable: false })[0], false);
  const parent = ["inherited"];
  const child = Object.setPrototypeOf([], parent);
  steadily(() => child[0], "inherited");
  delete parent[0];
  steadily(() => child[0], undefined);
});
