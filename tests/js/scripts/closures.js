/* eslint-disable no-ex-assign */

const callAll = (functions) => functions.map((each) => each());

test("closures of one call share a variable, and those of two do not", () => {
  function counter() {
    let count = 0;
    return { step: () => ++count, read: () => () => count };
  }
  const [first, second] = [counter(), counter()];
  first.step();
  first.step();
  second.step();
  same([first.read()(), second.read()()], [2, 1]);
});

test("a closure sees what is assigned after it is made", () => {
  (function (parameter) {
    const read = () => [parameter, hoisted, declared];
    let declared = 1;
    same(read(), [0, undefined, 1]);
    var hoisted = (parameter = declared = {});
    same(read(), [hoisted, hoisted, hoisted]);
  })(0);
});

test("each iteration has its own let, and all share a var", () => {
  const readers = [];
  for (let i = 0; i < 2; i++) readers.push(() => i);
  for (var j = 0; j < 2; j++) readers.push(() => j);
  for (let item of [5, 6]) readers.push(() => ++item);
  for (const key in { a: 0, b: 0 }) readers.push(() => key);
  for (let [left] of [[7], [8]]) readers.push(() => left++);
  same(callAll(readers), [0, 1, 2, 2, 6, 7, "a", "b", 7, 8]);
});

test("the parts of a loop's head capture different iterations", () => {
  const [starts, tests, updates] = [[], [], []];
  for (let i = starts.push(() => i); tests.push(() => i), i < 3; updates.push(() => i), i++);
  same([starts, tests, updates].map(callAll), [[1], [1, 2, 3], [2, 3]]);
});

test("a change in the body carries over to the next iteration, also by continue", () => {
  const readers = [];
  for (let i = 0; i < 6; i++) {
    readers.push(() => i);
    (() => i++)();
    if (i > 2) continue;
  }
  same(callAll(readers), [1, 3, 5]);
});

test("each run of a catch block or a class has its own names", () => {
  const readers = [];
  for (const thrown of [1, 2]) {
    try { throw thrown; } catch (caught) { readers.push(() => caught++); }
    const made = class Own { static read = () => Own.value; };
    made.value = thrown * 10;
    readers.push(made.read);
  }
  same(callAll(readers), [1, 10, 2, 20]);
});

test("an arrow takes this, arguments and new.target from outside", () => {
  function Outer() {
    this.read = () => () => [this, arguments[0], new.target];
  }
  const made = new Outer("argument");
  same(made.read.call(1, 2).call(3, 4), [made, "argument", Outer]);
});

test("an old variable keeps a young value alive", () => {
  let held;
  const hold = (value) => (held = { value });
  morphic.gc();
  hold("kept");
  Array.from({ length: 50 }, () => ({ value: "garbage" }));
  same(held.value, "kept");
});
