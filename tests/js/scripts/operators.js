/* eslint-disable no-compare-neg-zero, no-constant-binary-expression, no-useless-assignment */

test("an operand keeps the value that it had when it was evaluated", () => {
  let a = 1;
  same(a + (a = 10) + a, 21);
  same((a = 1) + (a = 2), 3);
  same([a++ + a++, ++a * ++a, a], [5, 30, 6]);
  a += a = 1;
  same([a, a < (a = 9), Math.max(a, (a = 0)), `${a}${a++}${a}`], [7, true, 9, "001"]);
  a = a++;
  same(a - ([a] = [5])[0], -4);
});

test("the object, the key and the callee are fixed before the value", () => {
  const first = { self() { return this; } };
  let [object, key, callee] = [first, "a", () => "old"];
  object[key] = ((object = {}), (key = "b"), 1);
  same([first.a, Object.keys(object)], [1, []]);
  object = first;
  same([object.self((object = null)), callee((callee = null))], [first, "old"]);
});

test("a variable is unchanged if its new value throws", () => {
  const fail = () => { throw 0; };
  let x = "old";
  try { x = fail(x); } catch { x += 1; }
  try { x = [1, ...[2], fail()]; } catch { x += 2; }
  try { x = { a: 1, [fail()]: 2 }; } catch { x += 3; }
  try { x = 1 + x + fail(); } catch { x += 4; }
  try { x = x && `a${fail()}`; } catch { x += 5; }
  try { x = class { static a = fail(); }; } catch { x += 6; }
  same(x, "old123456");
});

test("a new value can be made of the old one", () => {
  let x = 1;
  x = [x, ...[x], x];
  x = { a: x, ...{ b: x }, c: x };
  x = x.a && x.c;
  same(x, [1, 1, 1]);
});

test("operands are converted from left to right", () => {
  let log = "";
  const [a, b] = ["a", "b"].map((name) => ({ valueOf: () => (log += name).length }));
  same([a < b, a > b, a <= b, a >= b, a + b, a - b, a >>> b], [true, false, true, false, 19, -1, 0]);
  same(log, "ab".repeat(7));
});

test("a key that is read and written is converted once", () => {
  let conversions = 0;
  const key = { toString: () => (conversions++, "a") };
  const object = { a: "1" };
  same([object[key]++, (object[key] += 1), (object[key] &&= 5), conversions], [1, 3, 5, 3]);
});

test("a logical assignment that is decided does not store", () => {
  const object = { get a() { return 1; }, set a(value) { throw value; } };
  same([(object.a ||= 2), (object.a ??= 2), (object.b &&= 2), "b" in object], [1, 1, undefined, false]);
  same([0 ?? 1, 1 < 0 || "", 1 < 0 && 2, !0 || 2, null ?? undefined], [0, "", false, true, undefined]);
});

test("integers overflow into doubles, and keep a negative zero", () => {
  let [most, least, zero] = [2 ** 31 - 1, -(2 ** 31), 0];
  same([most + 1, least - 1, -least, most * 2, least / -1], [2 ** 31, -2147483649, 2 ** 31, 4294967294, 2 ** 31]);
  same([zero * -1, -zero, least % -1, -4 % (zero + 2), zero / -1, zero % 0], [-0, -0, -0, -0, -0, NaN]);
  same([least >>> 0, most << 33, ~(most + 1), 1e21 | zero], [2 ** 31, -2, most, -559939584]);
  same([++most, --least, (-1) ** (1 / zero), zero === -0], [2 ** 31, -2147483649, NaN, true]);
});

test("no ordering holds for NaN, either way round", () => {
  for (const value of [NaN, undefined, "text"]) {
    same([value < 1, 1 < value, value >= 1, 1 >= value, !(value <= value + 1 - 1)],
         [false, false, false, false, true]);
  }
  same(["10" < "9", "10" < 9, null >= 0], [true, false, true]);
});

test("loose equality converts, except null and undefined", () => {
  const equals = (a, b) => a == b;
  const symbol = Symbol();
  for (const [a, b] of [[null, undefined], ["1", true], [[2], 2], [Object(symbol), symbol], ["", 0]]) {
    same([equals(a, b), equals(b, a), a === b], [true, true, false]);
  }
  for (const [a, b] of [[null, 0], [NaN, NaN], [{}, {}], [symbol, 1], ["a", "b"]]) {
    same([equals(a, b), equals(b, a)], [false, false]);
  }
});

test("a literal's later key replaces the value, and only a plain __proto__ sets the parent", () => {
  same(Object.entries({ a: 1, b: 2, ...{ a: 3 }, 0: 4 }), [["0", 4], ["a", 3], ["b", 2]]);
  const __proto__ = null;
  same([{ __proto__: null }, { __proto__ }, { ["__proto__"]: null }].map(Object.getPrototypeOf),
       [null, Object.prototype, Object.prototype]);
});

test("only strict code hears of a refused store or delete", () => {
  const frozen = Object.freeze({ a: 1 });
  same([(frozen.a = 2), delete frozen.a, frozen.a, delete frozen.b], [2, false, 1, true]);
  throws(TypeError, () => { "use strict"; frozen.a = 2; });
  throws(TypeError, () => { "use strict"; delete frozen.a; });
  throws(TypeError, () => { "use strict"; "text".a = 2; });
});
