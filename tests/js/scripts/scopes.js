/* eslint-disable no-case-declarations, no-const-assign, no-func-assign, no-redeclare, no-unassigned-vars, no-useless-assignment */
/* global shared */

test("a block's names hide outer ones, and end with it", () => {
  let a = "outer";
  {
    let a = "inner";
    const b = a;
    same(b, "inner");
  }
  same([a, typeof b], ["outer", "undefined"]);
});

test("a name cannot be used before its declaration", () => {
  throws(ReferenceError, () => { early; let early; }, "early");
  throws(ReferenceError, () => { early = 1; let early; });
  throws(ReferenceError, () => { early = 1; const early = 0; });
  throws(ReferenceError, () => { typeof early; let early; });
  throws(ReferenceError, () => { let own = own; });
  throws(ReferenceError, () => { new Early(); class Early {} });
  throws(ReferenceError, () => { for (const item of [item]); });
  throws(ReferenceError, () => { for (const key in { key }); });
});

test("a closure finds a name uninitialised, and then initialised", () => {
  const read = () => late;
  throws(ReferenceError, read);
  const late = 1;
  same(read(), 1);
});

test("each entry to a block makes its names uninitialised again", () => {
  let refusals = 0;
  for (let i = 0; i < 3; i++) {
    try { value; } catch { refusals++; }
    let value;
    same(value, undefined);
    value = i;
  }
  same(refusals, 3);
});

test("a switch can jump over a declaration", () => {
  function pick(choice) {
    switch (choice) {
      case 0: let value = "set"; // falls through
      case 1: return value;
    }
  }
  same(pick(0), "set");
  throws(ReferenceError, () => pick(1));
});

test("a var that was skipped is undefined, whatever was on the stack", () => {
  function skip(skips) {
    if (!skips) var inIf = 1;
    out: { if (skips) break out; var inLabel = 2; }
    try { if (skips) throw 0; var inTry = 3; } catch { /* Skipped. */ }
    for (var inHead of skips ? [] : [4]) var inBody = 5;
    return [inIf, inLabel, inTry, inHead, inBody];
  }
  same(skip(false), [1, 2, 3, 4, 5]);
  same(skip(true), Array(5).fill(undefined));
});

test("a constant refuses every kind of assignment, after the value is evaluated", () => {
  const fixed = 1;
  let evaluated = 0;
  throws(TypeError, () => (fixed = ++evaluated));
  throws(TypeError, () => (fixed += ++evaluated));
  throws(TypeError, () => fixed++);
  throws(TypeError, () => ([fixed] = [2]));
  throws(TypeError, () => { for (fixed of [2]); });
  same([(fixed ||= 2), evaluated], [1, 2]);
});

test("frames can be traced in code that follows an assignment to a constant", () => {
  function collect(assigns) {
    const fixed = 1;
    if (assigns) fixed = 2;
    return inner(1) + inner(1, 2) + inner(1, 2, 3) + inner(1, 2, 3, 4) + (new inner().none ?? 1);
  }
  function inner() {
    morphic.gc();
    return 1;
  }
  same([collect(false), collect(false)], [5, 5]);
});

test("functions are hoisted, and the last of a name counts", () => {
  return same(twice(), 2);
  function twice() { return 1; }
  function twice() { return 2; }
});

test("a block's function is also a var in sloppy code, once it is reached", () => {
  same(shared, undefined);
  {
    same(shared(), 1);
    function shared() { return 1; }
    shared = "only the block's";
  }
  same(shared(), 1);
});

test("a block's function stays inside in strict code, or behind a let", () => {
  (function () {
    "use strict";
    { function hidden() {} }
    same(typeof hidden, "undefined");
  })();
  let taken = 1;
  { function taken() {} }
  same(taken, 1);
});

test("a var in a catch block assigns to the parameter of its name", () => {
  try { throw 1; } catch (name) { var name = 2; same(name, 2); }
  same(name, undefined);
});
