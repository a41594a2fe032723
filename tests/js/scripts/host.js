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

test("idle time collects and trims, and loses nothing", () => {
  const kept = { list: [] };
  for (let i = 0; i < 100; i++) kept.list.push({ i });
  const before = morphic.heapStats();

  same(morphic.idle(1e9), false);

  const after = morphic.heapStats();
  same(after.reductions, before.reductions + 1);
  same(after.fullCollections > before.fullCollections, true);
  same(after.idleFullMs > 0, true);
  same(kept.list.push({ i: 100 }), 101);
  same(kept.list.every((item, i) => item.i === i), true);
  throws(TypeError, () => morphic.idle("1"));
});

test("heap statistics count cells by type, and pauses", () => {
  const arraysOf = (stats) => stats.cells.find((tally) => tally.type === "Array").count;
  const arrays = Array.from({ length: 300 }, () => []);
  morphic.gc();
  const stats = morphic.heapStats();
  same(arraysOf(stats) > arrays.length, true);
  same(stats.mapBytes > 0 && stats.siteBytes > 0 && stats.bytesHeld > stats.oldBytes, true);
  same(stats.pauses.at(-1).belowMs > stats.longestPauseMs, true);
});
