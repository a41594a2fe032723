// The String constructor and the methods of strings.

test("the constructor converts, and describes a symbol only when it is called", () => {
  same([String(), String(null), String(Symbol("s"))], ["", "null", "Symbol(s)"]);
  same(new String(12).length, 2);
  throws(TypeError, () => new String(Symbol()));
});

test("strings are made from codes and from raw pieces", () => {
  same(String.fromCharCode(65, 0x120ac, "66"), "A\u20acB");
  same(String.fromCodePoint(0x1f600, 0), "\ud83d\ude00\0");
  throws(RangeError, () => String.fromCodePoint(0x110000));
  same(String.raw({raw: ["a", "b", "c"]}, 1.5), "a1.5bc");
});

test("each way to pick a unit has its own answer past the end", () => {
  const text = "a\u{1f600}";
  same([text.charAt(0), text.at(-1), text.charCodeAt("1"), text.codePointAt(1)], ["a", "\ude00", 0xd83d, 0x1f600]);
  same([text.charAt(3), text.at(-4), text.charCodeAt(-1), text.codePointAt(3)], ["", undefined, NaN, undefined]);
  throws(TypeError, () => String.prototype.charAt.call(null));
});

test("slice, substring and substr read their ranges differently", () => {
  same(["abcde".slice(3, -4), "abcde".substring(3, -4), "abcde".substr(-4, 2)], ["", "abc", "bc"]);
});

test("a substring of a wide string equals the same narrow text", () => {
  const narrow = "ab".repeat(100);
  same((narrow + "\u20ac").slice(0, -1), narrow);
  same({[narrow]: 1}[("-" + narrow).slice(1)], 1);
});

test("repeat and the pads make exact lengths", () => {
  for (const piece of ["x", "abc", "a\u20ac"]) {
    for (const count of [0, 1, 7, 301]) same(piece.repeat(count), Array(count + 1).join(piece));
  }
  same(["1".padStart(6, "ab"), "1".padEnd(3), "1".padEnd(3, ""), "1".padEnd(2, "a\u20ac")], ["ababa1", "1  ", "1", "1a"]);
  throws(RangeError, () => "".repeat(Infinity));
  throws(RangeError, () => "ab".repeat(2 ** 30));
});

test("trim removes every kind of space", () => {
  const text = "\ufeff\n a b\u2028\xa0";
  same([text.trim(), text.trimStart().length, text.trimEnd().length], ["a b", 5, 6]);
});

test("searches work across widths, and never match half a unit", () => {
  same(["a\u20acba".indexOf("ba"), "abc".indexOf("\u20ac"), "abc".indexOf("", 9), "abab".lastIndexOf("ab", NaN)], [2, -1, 3, 2]);
  same(["\u6100\u0100".indexOf("a"), "\u6100\u0100".lastIndexOf("a")], [-1, -1]);
  same(("a".repeat(50) + "b").indexOf("aab"), 48);
  same(("-ab" + "a".repeat(200)).lastIndexOf("ab"), 1);
  same(["abc".startsWith("b", 1), "abc".endsWith("b", 2), "abc".endsWith("xabc"), "abc".includes("a", 1)], [true, true, false, false]);
  throws(TypeError, () => "a".includes({[Symbol.match]: true}));
});

test("replace expands dollars and calls functions", () => {
  same("abcb".replace("b", "[$$|$&|$`|$'|$1|$]"), "a[$|b|a|cb|$1|$]cb");
  same("aaa".replaceAll("aa", (match, index, text) => match.length + index + text), "2aaaa");
  same("ab".replaceAll("", "-"), "-a-b-");
});

test("split keeps empty parts, up to its limit", () => {
  same(",a,,".split(","), ["", "a", "", ""]);
  same("abc".split("", 2), ["a", "b"]);
  same("".split("x"), [""]);
  same("".split(""), []);
  same("an undefined".split(), ["an undefined"]);
});

test("an object can be a pattern", () => {
  for (const name of ["replace", "split"]) same("a"[name]({[Symbol[name]]: (...all) => all}, 2), ["a", 2]);
  for (const name of ["match", "matchAll", "search"]) same("a"[name]({[Symbol[name]]: (...all) => all}, 2), ["a"]);
  throws(TypeError, () => "a".replaceAll({[Symbol.match]: true, flags: "i"}, ""));
});

test("case follows Unicode", () => {
  same(["@AZ[`az{".toLowerCase(), "@AZ[`az{".toUpperCase()], ["@az[`az{", "@AZ[`AZ{"]);
  same(["\xdf\xff".toUpperCase(), "\xc9\xd7".toLowerCase(), "\u0391\u03a3".toLowerCase()], ["SS\u0178", "\xe9\xd7", "\u03b1\u03c2"]);
});

test("normalize has four forms", () => {
  same(["e\u0301".normalize(), "\xe9".normalize("NFD"), "\xb2".normalize("NFKC")], ["\xe9", "e\u0301", "2"]);
  throws(RangeError, () => "".normalize("nfc"));
});

test("localeCompare orders ASCII as it orders the rest", () => {
  const compare = (a, b) => a.localeCompare(b);
  same(["b", "A", "\xe1", "a", "1", "_", "ab"].sort(compare), ["_", "1", "a", "A", "\xe1", "ab", "b"]);
  same("\xe9".localeCompare("e\u0301"), 0);
  const ascii = Array.from({length: 128}, (_, i) => String.fromCharCode(i)).sort(compare);
  const ignored = "\u200b";
  ascii.reduce((a, b) => (same(compare(a, b), compare(ignored + a, b)), b));
});

test("lone surrogates are found, mended and iterated over", () => {
  const text = "\udc00\u{1f600}\ud800";
  same([text.isWellFormed(), text.slice(1, 3).isWellFormed()], [false, true]);
  same(text.toWellFormed(), "\ufffd\u{1f600}\ufffd");
  same([...text], ["\udc00", "\u{1f600}", "\ud800"]);
});

test("strings are ordered by their units, whatever their lengths and widths", () => {
  const ordered = ["", "\0", "a", "a\0", "ab", "abcdefgh", "abcdefgh\0", "abcdefghijklmnop", "abcdefghijklmnopq",
                   "abcdefghz", "b", "\xff", "\u0100"];
  ordered.forEach((a, i) => ordered.forEach((b, j) => {
    const twin = [...b].join("");
    same([a < twin, a <= twin, a > twin, a === twin, a == twin], [i < j, i <= j, i > j, i === j, i === j]);
  }));
});

test("spreading a string's iterator takes what is left of it", () => {
  const letters = "a\u{1f600}b\ud800"[Symbol.iterator]();
  letters.next();
  same([0, ...letters], [0, "\u{1f600}", "b", "\ud800"]);
  same([...letters], []);
  throws(TypeError, () => [...{ [Symbol.iterator]: () => ({ next: letters.next }) }], "not a string iterator");
});
