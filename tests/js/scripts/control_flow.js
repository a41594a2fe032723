/* eslint-disable no-duplicate-case, no-fallthrough, no-unsafe-finally, no-useless-assignment */

test("labels choose the statement to leave or continue", () => {
  const log = [];
  outer: for (let i = 0; i < 4; i++) {
    do {
      switch (i) {
        case 0: continue;
        case 1: continue outer;
        case 2: break;
        default: break outer;
      }
      log.push("body" + i);
    } while (log.push("test" + i) < 0);
  }
  same(log, ["test0", "body2", "test2"]);
});

test("a switch on integers compares strictly, and falls through", () => {
  function pick(value) {
    let path = "";
    switch (value) {
      case -1: path += "a";
      case 0: path += "b"; break;
      default: path += "c";
      case 2: path += "d"; break;
      case 2: path += "never";
      case 3: path += "e";
    }
    return path;
  }
  same([-1, 0, -0, 2, 1.5 * 2].map(pick), ["ab", "b", "b", "d", "e"]);
  for (const other of [-2, 1, 4, "2", 2.5, NaN, null, 2 ** 32, 2 ** 31 - 1]) same(pick(other), "cd");
});

test("a switch keeps its subject while the cases are evaluated", () => {
  let subject = 1;
  switch (subject) {
    case (subject = 2): subject = "wrong"; break;
    case subject - 1: subject = "right";
  }
  same(subject, "right");
});

test("every way out passes each finally, from the inside", () => {
  function leave(way) {
    const log = [];
    for (let i = 0; i < 2; i++) {
      try {
        try {
          if (way === "break") break;
          if (way === "continue") continue;
          if (way === "return") return log;
          if (way === "throw") throw way;
        } finally { log.push("inner"); }
        log.push("after");
      } catch { log.push("catch"); } finally { log.push("outer"); }
      return [...log, "end"];
    }
    return [...log, "left"];
  }
  same(leave("none"), ["inner", "after", "outer", "end"]);
  same(leave("break"), ["inner", "outer", "left"]);
  same(leave("continue"), ["inner", "outer", "inner", "outer", "left"]);
  same(leave("return"), ["inner", "outer"]);
  same(leave("throw"), ["inner", "catch", "outer", "end"]);
});

test("an exit from a finally replaces the one in progress", () => {
  same((() => { try { throw 1; } finally { return 2; } })(), 2);
  same((() => { out: try { return 1; } finally { break out; } return 2; })(), 2);
  throws(RangeError, () => { try { return 1; } finally { throw new RangeError(); } });
});

test("a finally that ends normally keeps the pending value", () => {
  same(((value) => { try { return value; } finally { value++; } })(1), 1);
  same((() => { try { return 1; } finally { out: try { return 2; } finally { break out; } } })(), 1);
  throws(RangeError, () => {
    try { throw new RangeError(); } finally { try { null.part; } catch { /* Dropped. */ } }
  });
});

test("an exception goes to the try around it, not to one beside it", () => {
  function catcher(at) {
    const reach = (place) => { if (place === at) throw place; };
    try {
      reach(0);
      try { reach(1); } catch { return "first"; }
      reach(2);
      try { reach(3); throw -1; } catch { reach(4); return "second"; } finally { reach(5); }
    } catch { return "outer"; }
  }
  same([0, 1, 2, 3, 4, 5].map(catcher), ["outer", "first", "outer", "second", "outer", "outer"]);
});

test("an exception passes through getters, callbacks and conversions", () => {
  const fail = () => { throw new RangeError(); };
  const object = { get part() { return [1].map(() => +{ valueOf: fail }); } };
  for (let round = 0; round < 3; round++) throws(RangeError, () => object.part);
});
