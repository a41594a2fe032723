test("a template converts each part to a string as it comes", () => {
  let count = 0;
  const part = { toString: () => ++count, valueOf: () => "wrong" };
  same(`${part}${count}-${`${part}`}${null}`, "11-2null");
  same([``, `${1}${2}`], ["", "12"]);
  throws(TypeError, () => `${Symbol()}`);
});

test("a tag gets the cooked and raw strings, the values and its receiver", () => {
  const object = { tag(strings, ...values) { return [this, strings, strings.raw, values]; } };
  same(object.tag`a\n${1}\unicode${2}`,
       [object, ["a\n", undefined, ""], ["a\\n", "\\unicode", ""], [1, 2]]);
});

test("each place has one frozen array of strings", () => {
  const tag = (strings) => strings;
  const place = () => () => tag`text`;
  const strings = place()();
  morphic.gc();
  same([place()() === strings, tag`text` === strings], [true, false]);
  same([Object.isFrozen(strings), Object.isFrozen(strings.raw)], [true, true]);
});

test("a template joins any number of pieces, of any length and width", () => {
  for (const x of ["", "a", "abcdefgh", "\u0100", "long".repeat(40), "r".repeat(20) + "ope".repeat(9)]) {
    same(`${x}${x}`, x + x);
    same(`<${x}|${1}>`, "<" + x + "|1>");
    same(`${x},${x},${x},${x},${x},${x},${x},${x},${x},${x},${x},${x},${x},${x},${x},${x},${x}`, Array(17).fill(x).join());
  }
});

test("a template reads a variable that it is assigned to before it is written", () => {
  let text = "a";
  text = `${text}-${text}${(text = "b")}${text}`;
  same(text, "a-abb");
});
