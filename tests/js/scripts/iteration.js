/* eslint-disable no-empty-pattern, no-unreachable */

// Counts to three, and logs its calls. `overrides` replace its methods.
function counter(overrides) {
  let count = 0;
  return {
    log: [],
    [Symbol.iterator]() { return this; },
    next() { return { done: this.log.push("next") && count === 3, value: count++ }; },
    return() { return { logged: this.log.push("return") }; },
    ...overrides,
  };
}
function callsOf(use, overrides) {
  const iterator = counter(overrides);
  try { use(iterator); } catch (thrown) { iterator.log.push(thrown.name ?? thrown); }
  return iterator.log.join(" ");
}
function fail(thrown) { throw thrown; }

test("a loop closes its iterator only when it leaves early", () => {
  same(callsOf((items) => { for (const _ of items) continue; }), "next next next next");
  same(callsOf((items) => { for (const _ of items) break; }), "next return");
  same(callsOf((items) => { for (const _ of items) return; }), "next return");
  same(callsOf((items) => { for (const _ of items) fail("body"); }), "next return body");
  same(callsOf((items) => { for (const [_] of items); }), "next return TypeError");
  same(callsOf((items) => { outer: for (const a of [0]) for (const b of items) continue outer; }),
       "next return");
});

test("a pattern closes an iterator that is not done", () => {
  same(callsOf(([]) => {}), "return");
  same(callsOf(([a, , c]) => {}), "next next next return");
  same(callsOf(([a, b, c, d, e]) => {}), "next next next next");
  same(callsOf(([a, ...rest]) => {}), "next next next next");
  same(callsOf((items) => ([fail("target").part] = items)), "return target");
});

test("an iterator that fails is not closed", () => {
  for (const use of [([a]) => {}, (items) => [...items], (items) => { for (const _ of items); }]) {
    same(callsOf(use, { next: () => fail("failed") }), "failed");
    same(callsOf(use, { next: () => ({ get value() { return fail("value"); } }) }), "value");
    same(callsOf(use, { next: () => 1 }), "TypeError");
    same(callsOf(use, { next: 0 }), "TypeError");
  }
});

test("a failure to close replaces a break, but not an exception", () => {
  const breaks = (items) => { for (const _ of items) try { break; } catch { fail("caught"); } };
  const fails = (items) => { for (const _ of items) fail("body"); };
  same(callsOf(breaks, { return: () => fail("closing") }), "next closing");
  same(callsOf(breaks, { return: () => 1 }), "next TypeError");
  same(callsOf(breaks, { return: null }), "next");
  same(callsOf(fails, { return: () => fail("closing") }), "next body");
});

test("next is read once", () => {
  same(callsOf((items) => { for (const _ of items) items.next = null; }), "next next next next");
});

test("a loop follows an array that changes", () => {
  const array = [1, 2, , 4];
  const seen = [];
  for (const item of array) {
    if (seen.push(item) === 1) array.push(0.5, "text", "cut");
    if (item === 0.5) array.pop();
  }
  same(seen, [1, 2, undefined, 4, 0.5, "text"]);
});

test("spread fills holes, and takes strings by code point", () => {
  const spread = [...[1, , 2], , ..."a\u{1F600}"];
  same([spread, 1 in spread, 3 in spread], [[1, undefined, 2, undefined, "a", "\u{1F600}"], true, false]);
});

test("for-in gives indices, names and then inherited keys, without the deleted", () => {
  const object = { __proto__: { inherited: 0, b: 0 }, b: 0, gone: 0, 2: 0, 1: 0, [Symbol()]: 0 };
  const keys = [];
  for (const key in object) {
    keys.push(key);
    delete object.gone;
  }
  for (const key in null) keys.push(key);
  for (keys[keys.length] in "x");
  same(keys, ["1", "2", "b", "inherited", "0"]);
});
