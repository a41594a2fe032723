/* eslint-disable no-empty-pattern, no-useless-assignment */

test("patterns nest, with defaults, elisions and rests", () => {
  const [a, , b = 3, [c, ...d] = "xyz", { e: f = a, ...g }] = [1, 2, , undefined, { h: 4 }];
  same([a, b, c, d, f, Object.entries(g)], [1, 3, "x", ["y", "z"], 1, [["h", 4]]]);
  const { length, 0: first = 0, none = null } = "ab";
  same([length, first, none], [2, "a", null]);
});

test("an assignment may overwrite what it takes apart, and gives the whole", () => {
  let [a, b] = [1, 2];
  [a, b] = [b, a];
  same([a, b], [2, 1]);
  a = { a: 3, b: 4 };
  const whole = a;
  same([({ a, b } = a), a, b], [whole, 3, 4]);
});

test("an object's rest leaves out the named, the hidden and the inherited", () => {
  const symbol = Symbol();
  const source = { __proto__: { inherited: 1 }, 0: 1, a: 2, b: 3, get c() { return 4; }, [symbol]: 5 };
  Object.defineProperty(source, "hidden", { value: 6 });
  const { 0: zero, ["a"]: a, ...rest } = source;
  same([zero, a, Reflect.ownKeys(rest)], [1, 2, ["b", "c", symbol]]);
  same(Object.getOwnPropertyDescriptor(rest, "c").value, 4);
});

test("the key, the target, the value and the default come in that order", () => {
  const log = [];
  const note = (text, value) => (log.push(text), value);
  const target = { set part(value) { note(value); } };
  const source = { get a() { return note("get"); } };
  ({ [note("key", "a")]: note("target", target).part = note("default", "set") } = source);
  same(log, ["key", "target", "get", "default", "set"]);
});

test("a target's object is fixed before its default runs", () => {
  const first = {};
  let object = first;
  [object.part = ((object = {}), 1)] = [];
  same([first.part, object.part], [1, undefined]);
});

test("nothing can be taken from null, nor a list from what is not iterable", () => {
  throws(TypeError, () => ({} = null));
  throws(TypeError, ({ a }) => a);
  throws(TypeError, () => ([] = {}), "not iterable");
  throws(ReferenceError, () => { const [a = b, b] = []; return a; });
});

test("parameters, loops and catch clauses take patterns", () => {
  same((({ a, b: [c] = [2] } = { a: 1 }, ...[d]) => [a, c, d])(undefined, 3), [1, 2, 3]);
  const seen = {};
  for (const [key, { value }] of new Map([["k", { value: 1 }]])) seen[key] = value;
  for ({ length: seen.length } in { abc: 0 });
  try { throw [4]; } catch ([thrown]) { seen.thrown = thrown; }
  same(Object.values(seen), [1, 3, 4]);
});

test("a rest of a dictionary lacks the named keys, and shares nothing with it", () => {
  const source = {};
  for (let i = 0; i < 300; i++) source["k" + i] = i;
  const { k0, ["k" + 7]: seven, absent, 3: index, ...rest } = source;
  rest.k1 = "changed";
  rest.absent = true;
  same([k0, seven, "k0" in rest, "k7" in rest, rest.k8, Object.keys(rest).length], [0, 7, false, false, 8, 299]);
  same([source.k0, source.k1, "absent" in source], [0, 1, false]);

  Object.defineProperty(source, "k9", { get: () => "got" });
  source[3] = source[4] = "element";
  const { k2, 3: three, k1, ...others } = source;
  same([others.k9, others[4], 3 in others, "k1" in others, "k2" in others], ["got", "element", false, false, false]);
});
