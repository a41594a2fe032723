const range = (count) => Array.from({ length: count }, (_, index) => index);

test("keys are compared by SameValueZero", () => {
  const long = "a string that is long enough to be a rope: ";
  const set = new Set([-0, 0, NaN, 0 / 0, 2, 0.5 * 4, "2", long + "€", long + "€"]);
  same([...set], [0, NaN, 2, "2", long + "€"]);
  same(new Set([{}, {}]).size, 2);
});

test("a key keeps its place until it is deleted", () => {
  const map = new Map([["a", 1], ["b", 2], ["c", 3]]);
  map.set("a", 4);
  same([map.delete("b"), map.delete("b")], [true, false]);
  map.set("b", 5);
  same([...map].flat(), ["a", 4, "c", 3, "b", 5]);
});

test("an iterator goes on after clear, but not after its end", () => {
  const set = new Set([1, 2, 3]);
  const iterator = set.values();
  iterator.next();
  set.clear();
  set.add(4);
  same([...iterator], [4]);
  set.add(5);
  same(iterator.next().done, true);
});

test("iterators agree with a list through growth, shrinking and clearing", () => {
  let seed = 1;
  const random = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const set = new Set();
  const list = [];  // A deleted key leaves null.
  const cursors = range(6).map(() => ({ iterator: set.values(), index: 0 }));
  function step(cursor) {
    while (list[cursor.index] === null) cursor.index++;
    if (cursor.index < list.length) same(cursor.iterator.next().value, list[cursor.index++]);
  }
  for (let round = 0; round < 6; round++) {
    for (let i = 0; i < 200; i++) {
      set.add(list.length);
      list.push(list.length);
      if (random(8) === 0) step(cursors[random(6)]);
    }
    for (let key = 0; key < list.length; key++) {
      if (list[key] === null || random(10) <= round % 3) continue;
      same(set.delete(key), true);
      list[key] = null;
      if (random(8) === 0) step(cursors[random(6)]);
    }
    same([...set], list.filter((key) => key !== null));
    if (round === 3) set.clear(), list.fill(null);
  }
});

test("forEach sees a queue that it feeds", () => {
  const map = new Map([[0, [0]]]);
  const seen = [];
  map.forEach((value, key) => {
    seen.push(value[0]);
    map.delete(key);
    if (key < 39) map.set(key + 1, [key + 1]);
  });
  same(seen, range(40));
});

test("the constructor calls an adder that was replaced", () => {
  class Doubling extends Set {
    add(value) {
      return super.add(2 * value);
    }
  }
  same([...new Doubling([1, 2])], [2, 4]);
  throws(TypeError, () => new Map([1]));
  throws(TypeError, () => Map());
});

test("a copy is separate, and follows an iterator that was replaced", () => {
  const source = new Set(range(20));
  source.delete(0);
  const copy = new Set(source);
  source.delete(1);
  same([copy.size, copy.has(0), copy.has(1)], [19, false, true]);
  const prototype = Object.getPrototypeOf(source.values());
  const next = prototype.next;
  prototype.next = () => ({ done: true });
  const sizes = [new Set(source).size, new Set().union(source).size];
  prototype.next = next;
  same(sizes, [0, 0]);
});

test("methods refuse the other collection", () => {
  throws(TypeError, () => Map.prototype.has.call(new Set(), 1));
  throws(TypeError, () => new Map().keys().next.call(new Set().keys()));
});

test("getOrInsertComputed overwrites what its callback set", () => {
  const map = new Map();
  same(map.getOrInsertComputed(-0, (key) => (map.set(key, "inner"), key)), 0);
  same([map.getOrInsert(0, "unused"), map.size], [0, 1]);
});

test("Map.groupBy keeps keys as they are", () => {
  same(JSON.stringify([...Map.groupBy([1, "1", 1], (item) => item)]), '[[1,[1,1]],["1",["1"]]]');
});

test("set operations order their results as the specification does", () => {
  const [small, large] = [new Set([3, 1]), new Set([1, 2, 3, 4])];
  same([...small.union(large)], [3, 1, 2, 4]);
  same([...large.intersection(small)], [3, 1]);
  same([...large.difference(small)], [2, 4]);
  same([...small.difference(new Set([1, 5, 6]))], [3]);
  same([...new Set([5, 1]).symmetricDifference(small)], [5, 3]);
  same([small.isSubsetOf(large), small.isSupersetOf(large), large.isSupersetOf(small)], [true, false, true]);
  same([small.isDisjointFrom(large), large.isDisjointFrom(new Map([[9, 1]]))], [false, true]);
});

test("set operations take anything with size, has and keys", () => {
  const odd = { size: Infinity, has: (key) => key % 2, keys() {} };
  same([...new Set([1, 2, 3]).intersection(odd)], [1, 3]);
  throws(TypeError, () => new Set().union([1]));
  throws(RangeError, () => new Set().union({ ...odd, size: -1 }));
  const set = new Set([1, 2]);
  set.has = () => false;
  same(new Set([1]).isSubsetOf(set), false);
});

test("spreading a Set gives what is left of it, and ends its iterator", () => {
  const set = new Set([1, 2.5, "three"]);
  same([[...set], [0, ...set], Array.from(set.entries())[0]], [[1, 2.5, "three"], [0, 1, 2.5, "three"], [1, 1]]);
  const [whole, begun] = [set.values(), set.values()];
  begun.next();
  same([[...whole].length, [...begun]], [3, [2.5, "three"]]);
  set.add(4).delete(1);
  same([whole.next().done, begun.next().done, [...set]], [true, true, [2.5, "three", 4]]);
});

test("a copy of a table finds each key, and changes alone", () => {
  const set = new Set(Array.from({ length: 100 }, (_, i) => i * 3));
  const copy = new Set(set);
  copy.add(1).delete(0);
  same([[...set].filter((key) => copy.has(key)).length, set.has(1), set.has(0)], [99, false, true]);
});
