// Number, Math, and the global functions that parse and escape.

test("the tests of Number convert nothing, and the global ones do", () => {
  same([Number.isNaN("x"), isNaN("x"), Number.isFinite("1"), isFinite("1")], [false, true, false, true]);
  same([2 ** 53, 0.5, Infinity].map(Number.isInteger), [true, false, false]);
  same([2 ** 53, 1 - 2 ** 53].map(Number.isSafeInteger), [false, true]);
  same(Number.parseInt, parseInt);
});

test("toString takes any radix", () => {
  same([(-255).toString(16), (0.75).toString(2), (35.5).toString(36), (-0).toString(2), NaN.toString(3)], ["-ff", "0.11", "z.i", "0", "NaN"]);
  same((2 ** 80).toString(16), "1" + "0".repeat(20));
  same((1 / 3).toString(3), "0.1");
  throws(RangeError, () => (1).toString(37));
  throws(TypeError, () => Number.prototype.toString.call("1"));
});

test("digits are counted three ways", () => {
  same([(1.005).toFixed(2), (2.5).toFixed(), (-1e-7).toFixed(1), (1e21).toFixed(2)], ["1.00", "3", "-0.0", "1e+21"]);
  same([(1234).toExponential(), (0).toExponential(1)], ["1.234e+3", "0.0e+0"]);
  same([(1234).toPrecision(2), (0.5).toPrecision(3), NaN.toPrecision(0)], ["1.2e+3", "0.500", "NaN"]);
  same((-1e20).toFixed(100).length, 123);
  throws(RangeError, () => NaN.toFixed(101));
});

test("rounding is right at halves, at -0 and at the edge of 32 bits", () => {
  const inputs = [-2.5, -0.5, -0, 0.49999999999999994, 2.5, 2147483647.5, "1.5", NaN];
  same(inputs.map((x) => Math.floor(x)), [-3, -1, -0, 0, 2, 2147483647, 1, NaN]);
  same(inputs.map((x) => Math.ceil(x)), [-2, -0, -0, 1, 3, 2147483648, 2, NaN]);
  same(inputs.map((x) => Math.round(x)), [-2, -0, -0, 0, 3, 2147483648, 2, NaN]);
  same(inputs.map((x) => Math.trunc(x)), [-2, -0, -0, 0, 2, 2147483647, 1, NaN]);
  same([Math.fround(0.1), Math.f16round(0.1), Math.f16round(65520)], [0.10000000149011612, 0.0999755859375, Infinity]);
});

test("min and max know the zeros, and convert every argument once", () => {
  same([Math.max(-0, 0), Math.max(0, -0), Math.min(-0, 0), Math.min(0, -0), Math.min(), Math.max(1, 2.5, "2")], [0, 0, -0, -0, Infinity, 2.5]);
  let calls = 0;
  same(Math.max(NaN, {valueOf: () => ++calls}, 1), NaN);
  same(calls, 1);
});

test("Math's other functions are exact where they can be", () => {
  same([Math.abs(-(2 ** 31)), Math.sign(-0), Math.sqrt(-0), Math.sqrt(-1), Math.cbrt(27)], [2 ** 31, -0, -0, NaN, 3]);
  same(Math.cbrt(0.001), 0.1);
  same([Math.hypot(3, 4, 12), Math.hypot(NaN, -Infinity), Math.hypot(), Math.pow(1, NaN)], [13, Infinity, 0, NaN]);
  same([Math.imul(2 ** 32 - 1, 5), Math.clz32(0), Math.log2(8), Math.log10(1000)], [-5, 32, 3, 3]);
});

test("random numbers differ and lie in [0, 1)", () => {
  const numbers = Array.from({length: 100}, Math.random);
  same(new Set(numbers).size, 100);
  same(numbers.every((x) => x >= 0 && x < 1), true);
});

test("parseInt stops at the first non-digit, and rounds once", () => {
  same(["\u2003 12\u20ac", "-0x1F", "-0", "0x", "", 1e21].map((x) => parseInt(x)), [12, -31, -0, NaN, NaN, 1]);
  same([parseInt("z", 36), parseInt("1", 1), parseInt(19, 8)], [35, NaN, 1]);
  same(parseInt("123456789012345678901234567890"), 123456789012345678901234567890);
  same(parseInt("200000000000010000001", 16), 0x200000000000010000001);
});

test("parseFloat reads the longest decimal", () => {
  same([" 1.5e3x", "-.5", "1e", "-Infinity!", "0x1", ".", "- 1"].map(parseFloat), [1500, -0.5, 1, -Infinity, 0, NaN, NaN]);
});

test("URIs are escaped as UTF-8", () => {
  same([encodeURI("a/ \xe9"), encodeURIComponent("/\u{1f600}")], ["a/%20%C3%A9", "%2F%F0%9F%98%80"]);
  same([decodeURI("%2f%c3%a9"), decodeURIComponent("%2F%F0%9F%98%80")], ["%2f\xe9", "/\u{1f600}"]);
  throws(URIError, () => encodeURI("\ud800"));
  for (const text of ["%", "%zz", "%80", "%C3", "%C0%80", "%ED%A0%80", "%F4%90%80%80"]) {
    throws(URIError, () => decodeURI(text));
  }
});

test("escape works by units", () => {
  same(escape("a+ \xe9\u20ac"), "a+%20%E9%u20AC");
  same(unescape("%20%u20AC%u2%"), " \u20ac%u2%");
});

test("a number with few decimals is printed in its shortest form, and read back", () => {
  for (const text of ["0.5", "-0.25", "0.000001", "1e-7", "0.0000015", "19.99", "100.0001", "999999999.999999",
                      "1000000000.5", "0.30000000000000004", "-123456789.000001", "8.41", "0.1234567890123"]) {
    same([String(Number(text)), String(parseFloat(text)), JSON.stringify(JSON.parse(text))], [text, text, text]);
  }
  same([String(2.5 * 4), String(-0), String(0.5 - 0.5)], ["10", "0", "0"]);
  same(JSON.parse("[-0.0, 2.50, 1.5e1]"), [-0, 2.5, 15]);
});

test("only JavaScript's numerals are numbers", () => {
  same(["-0", "+1", "007", ".5", "1e3", "1e999", "1e-999", "0x10", " 12"].map(Number), [-0, 1, 7, 0.5, 1000, Infinity, 0, 16, 12]);
  same(["inf", "nan", "nan1", "1_0", "--1", "1e+e1", "-0x1", "1 2"].map(Number), Array(8).fill(NaN));
  same(["1e", "2.5x", "0x1p3", "1e999", "inf"].map(parseFloat), [1, 2.5, 0, Infinity, NaN]);
});
