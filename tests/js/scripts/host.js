test("the morphic object shows maps and elements kinds", () => {
  same(morphic.haveSameMap({ x: 1, y: 2 }, { x: "a", y: null }), true);
  same(morphic.haveSameMap({ x: 1, y: 2 }, { y: 2, x: 1 }), false);
  same(morphic.elementsKind([0.5, , 1]), "holey double");
  same(morphic.elementsKind({}), undefined);
  throws(TypeError, () => morphic.elementsKind(1));
  const object = {};
  same(morphic.isDictionary(object), false);
  for (let i = 0; i < 130; i++) object["key" + i] = i;
  same(morphic.isDictionary(object), true);
});

test("the clocks count milliseconds", () => {
  const [date, steady] = [Date.now(), performance.now()];
  while (Date.now() < date + 3);
  same(performance.now() - steady >= 1, true);
  same(Number.isInteger(date) && date > 1e12, true);
});

test("dates and functions made from text are refused", () => {
  throws(TypeError, () => new Date());
  throws(TypeError, () => Date.parse("2000"));
  throws(TypeError, () => Function("return 1"));
});
