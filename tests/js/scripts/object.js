const describe = (object, key) => JSON.stringify(Object.getOwnPropertyDescriptor(object, key));

function withManyKeys(object) {
  for (let i = 0; i < 130; i++) Object.defineProperty(object, "hidden" + i, { value: i });
  return object;
}

test("keys come as indices, then names, then symbols", () => {
  const symbol = Symbol();
  const object = { [symbol]: 0, b: 1, 4294967295: 2, 4294967294: 3, 2147483648: 4, a: 5, 1: 6 };
  const names = ["1", "2147483648", "4294967294", "b", "4294967295", "a"];
  same(Object.keys(object), names);
  same(Object.values(object), [6, 4, 3, 1, 2, 5]);
  same(Object.getOwnPropertySymbols(object), [symbol]);
  same(Reflect.ownKeys(object), [...names, symbol]);
  same(Object.getOwnPropertyNames([1, , 3]), ["0", "2", "length"]);
  same(Object.entries("ab").flat(), ["0", "a", "1", "b"]);
});

test("values sees what a getter does to later properties", () => {
  for (const prepare of [(object) => object, withManyKeys]) {
    const object = prepare({
      get first() {
        delete this.deleted;
        Object.defineProperty(this, "hidden", { enumerable: false });
        Object.defineProperty(this, "shown", { enumerable: true });
        this.changed = "new";
        this.added = 0;
        return 1;
      },
      deleted: 2,
      hidden: 3,
      changed: "old",
    });
    Object.defineProperty(object, "shown", { value: 5, configurable: true });
    same(Object.values(object), [1, "new", 5]);
  }
});

test("assign runs a setter that was inherited after it warmed", () => {
  const parent = {};
  const source = { __proto__: parent, x: 1, y: 2 };
  const copy = () => Object.assign(Object.create(parent), null, source);
  for (let i = 0; i < 10; i++) same(Object.keys(copy()), ["x", "y"]);
  let seen;
  parent.__defineSetter__("x", (value) => (seen = value));
  same(Object.keys(copy()), ["y"]);
  same(seen, 1);
  throws(TypeError, () => Object.assign(Object.freeze({ x: 0 }), { x: 1 }));
});

test("defineProperties reads every descriptor before it defines any", () => {
  const target = {};
  throws(TypeError, () => Object.defineProperties(target, { a: { value: 1 }, b: { get: 1 } }));
  same(Reflect.ownKeys(target), []);
  const fresh = { get value() { return [1]; } };
  const made = Object.create(null, { a: fresh, b: fresh });
  same(describe(made, "a"), '{"value":[1],"writable":false,"enumerable":false,"configurable":false}');
});

test("freezing an arguments object cuts it off from the parameters", () => {
  function freezeThenAssign(parameter) {
    Object.freeze(arguments);
    parameter = 2;
    return [arguments[0], Object.isFrozen(arguments)];
  }
  same(freezeThenAssign(1), [1, true]);
});

test("fromEntries closes the iterator at a bad entry", () => {
  let closed = false;
  const iterator = { next: () => ({ value: 1 }), return: () => ((closed = true), {}) };
  throws(TypeError, () => Object.fromEntries({ [Symbol.iterator]: () => iterator }));
  same(closed, true);
  same(Object.keys(Object.fromEntries([["__proto__", 1]])), ["__proto__"]);
});

test("groupBy makes keys of what the callback gives", () => {
  const groups = Object.groupBy([5, 6, 7], (item, index) => (index === 1 ? "one" : item % 2));
  same(JSON.stringify(groups), '{"1":[5,7],"one":[6]}');
  same(Object.getPrototypeOf(groups), null);
});

test("__proto__ refuses cycles and ignores primitives", () => {
  const parent = {};
  const child = Object.create(parent);
  throws(TypeError, () => (parent.__proto__ = child));
  child.__proto__ = 1;
  same(child.__proto__, parent);
  same(Reflect.setPrototypeOf(Object.prototype, Object.create(null)), false);
});

test("toString names the type, unless there is a tag", () => {
  const values = [null, 1, Object("s"), [], () => {}, new Error(), new Map(), Symbol(), {}];
  same(
    values.map((value) => Object.prototype.toString.call(value).slice(8, -1)),
    ["Null", "Number", "String", "Array", "Function", "Error", "Map", "Symbol", "Object"],
  );
});

test("Reflect.set reports a refusal, but throws what a setter throws", () => {
  same(Reflect.set(Object.freeze({ x: 1 }), "x", 2), false);
  throws(TypeError, () => Reflect.set(Object.preventExtensions({}), "__proto__", {}));
  const receiver = {};
  same(Reflect.set({ x: 1 }, "x", 2, receiver), true);
  same(receiver.x, 2);
});

test("Reflect.construct takes the prototype from the new target", () => {
  class Other {}
  same(Object.getPrototypeOf(Reflect.construct(Object, [[]], Other)), Other.prototype);
  throws(TypeError, () => Reflect.construct(Object, [], () => {}));
});
