/* eslint-disable no-unsafe-optional-chaining */

test("null and undefined cut the whole rest of a chain", () => {
  let evaluated = 0;
  for (const none of [null, undefined]) {
    same([none?.a.b, none?.[evaluated++].a, none?.(evaluated++).a], [undefined, undefined, undefined]);
  }
  same([evaluated, ""?.length, 0?.toFixed(1)], [0, 0, "0.0"]);
  throws(TypeError, () => ({})?.a.b);
  throws(TypeError, () => ({ a: 1 }).a?.());
});

test("parentheses and inner chains end where they stand", () => {
  const none = null;
  throws(TypeError, () => (none?.a).b);
  throws(TypeError, () => (none?.a)());
  same({ undefined: "key" }?.[none?.a].length, 3);
});

test("a call in a chain keeps its receiver", () => {
  const object = { self() { return this; } };
  same([object?.self(), object.self?.(), (object?.self)(), (object?.self)?.()], Array(4).fill(object));
  same(object.absent?.(), undefined);
});

test("deleting through a chain that is cut gives true", () => {
  const object = { a: 1 };
  same([delete object.none?.a, delete object?.a, "a" in object], [true, true, false]);
});
