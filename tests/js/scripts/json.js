const roundTrip = (text) => JSON.stringify(JSON.parse(text));

test("numbers are read exactly", () => {
  const text = "[0, -0, -12, 2147483648, 9007199254740993, 0.1, 1E+2, 1e999, -1e-999]";
  const numbers = [0, -0, -12, 2147483648, 9007199254740992, 0.1, 100, Infinity, -0];
  same(JSON.parse(text), numbers);
  same(JSON.parse(`["€", ${text}]`)[1], numbers);
  same(JSON.stringify([-0, 1e21, 1e-7, 0.000001, NaN, 2 ** 31]), "[0,1e+21,1e-7,0.000001,null,2147483648]");
});

test("malformed text is a SyntaxError", () => {
  const texts = ["", "01", "1.", "-", "+1", "1e", "tru", "[1,]", "[1 2]", '{"a":1,}', "{a:1}", '{"a"}',
                 '"open', '"\n"', '"\\x"', '"\\u12g4"', '"\\', "1 1", "\u00a01", "[\0]", "1\0"];
  for (const text of texts) throws(SyntaxError, () => JSON.parse(text));
});

test("an escape is found at any place of a string", () => {
  for (const filler of ["é", "\u2222"]) {
    for (let place = 0; place < 10; place++) {
      const [before, after] = [filler.repeat(place), filler.repeat(9 - place)];
      for (const [unit, escape] of [['"', '\\"'], ["\\", "\\\\"], ["\x1f", "\\u001f"], ["\n", "\\n"]]) {
        same(JSON.stringify(before + unit + after), `"${before}${escape}${after}"`);
        same(JSON.parse(`"${before}${escape}${after}"`), before + unit + after);
      }
    }
  }
});

test("only lone surrogates are escaped", () => {
  same(JSON.stringify("\udc00\ud83d\ude00\ud83d/"), '"\\udc00\ud83d\ude00\\ud83d/"');
  same(JSON.parse('"\\uD83d\\/"'), "\ud83d/");
});

test("an object that differs from the one before keeps its own keys", () => {
  const text = '[{"a":1,"b":{"c":2}},{"a":3,"b":{"d":4}},{"a":5},{"a":6,"b":7},{"b":8,"a":9},[{"b":0}],{}]';
  same(roundTrip(text), text);
  same(roundTrip('[{"a":1,"b":2},{"a":3,"a":4},{"a":5,"0":6},{"\\u0061":7}]'),
       '[{"a":1,"b":2},{"a":4},{"0":6,"a":5},{"a":7}]');
  same(Object.keys(JSON.parse('{"__proto__":null}')), ["__proto__"]);
});

test("long arrays and objects lose nothing", () => {
  for (const count of [32, 33, 130]) {
    const entries = Array.from({ length: count }, (_, index) => `"k${index}":${index}`);
    const text = `[{${entries}},{${entries}},[${entries.map((_, index) => index / 2)}]]`;
    same(roundTrip(text), text);
  }
});

test("nesting past the stack is a RangeError", () => {
  throws(RangeError, () => JSON.parse("[".repeat(1e6)));
});

test("a reviver goes from the inside out, and sees the source of what is unchanged", () => {
  const seen = [];
  const result = JSON.parse('{"a": [1.0, "x", 3], "b": 2e0}', function (key, value, { source }) {
    seen.push(`${key}=${source}`);
    if (key === "0") this[2] = 4;
    return key === "b" ? undefined : value;
  });
  same(seen, ["0=1.0", '1="x"', "2=undefined", "a=undefined", "b=2e0", "=undefined"]);
  same(JSON.stringify(result), '{"a":[1,"x",4]}');
});

test("raw JSON is written as it is", () => {
  same(JSON.stringify({ big: JSON.rawJSON("12345678901234567890") }), '{"big":12345678901234567890}');
  for (const text of ["", " 1", "[]"]) throws(SyntaxError, () => JSON.rawJSON(text));
});

test("what JSON lacks is left out of objects, and null in arrays", () => {
  same(JSON.stringify({ a: undefined, b() {}, c: Symbol(), d: [undefined, () => {}, , Symbol()] }),
       '{"d":[null,null,null,null]}');
  same(JSON.stringify(undefined), undefined);
  same(JSON.stringify([Object(1), Object("s"), Object(false), Object(Symbol())]), '[1,"s",false,{}]');
});

test("a toJSON that is added later is called", () => {
  class Point {}
  const points = [new Point(), new Point()];
  for (let i = 0; i < 5; i++) same(JSON.stringify(points), "[{},{}]");
  Point.prototype.toJSON = (key) => key;
  same(JSON.stringify(points), '["0","1"]');
});

test("the keys are chosen before any getter runs", () => {
  const object = { __proto__: { b: "inherited" }, get a() { delete this.b; this.c = 3; return 1; }, b: 2 };
  same(JSON.stringify(object), '{"a":1,"b":"inherited"}');
});

test("a replacer changes values or chooses keys", () => {
  same(JSON.stringify({ a: 1, b: [2] }, (key, value) => (typeof value === "number" ? key : value)),
       '{"a":"a","b":["0"]}');
  same(JSON.stringify({ a: 1, b: { a: 2, c: 3 }, 1: 4 }, ["b", Object("a"), "b", 1, null]),
       '{"b":{"a":2},"a":1,"1":4}');
});

test("an indent is at most ten units", () => {
  same(JSON.stringify({ a: [1, {}], b: [] }, null, 1), '{\n "a": [\n  1,\n  {}\n ],\n "b": []\n}');
  same(JSON.stringify([1], null, "0123456789abc"), "[\n01234567891\n]");
  same(JSON.stringify([1], null, Object(99)), `[\n${" ".repeat(10)}1\n]`);
});

test("a cycle is a TypeError at any depth, and sharing is none", () => {
  const chain = [[]];
  for (let i = 0; i < 20; i++) chain.push([chain[i]]);
  same(JSON.stringify([chain[20], chain[20]]).length, 2 * 42 + 3);
  for (const ancestor of [chain[1], chain[20]]) {
    chain[0][0] = ancestor;
    throws(TypeError, () => JSON.stringify(chain[20]));
  }
});
