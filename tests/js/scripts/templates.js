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
