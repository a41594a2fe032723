/* global steadily */

test("a load of a field follows its value, its kind and its removal", () => {
  const object = { __proto__: { a: "inherited" }, a: 1, b: 2 };
  const read = () => object.a;
  steadily(read, 1);
  object.a = 0.5;
  steadily(read, 0.5);
  Object.defineProperty(object, "a", { get: () => "got" });
  steadily(read, "got");
  Object.defineProperty(object, "a", { get: () => "got anew" });
  steadily(read, "got anew");
  Object.defineProperty(object, "a", { get: undefined });
  steadily(read, undefined);
  delete object.a;
  steadily(read, "inherited");
});

test("loads by name, by key and `in` follow each change to the chain", () => {
  const top = {};
  const middle = Object.create(top);
  const object = Object.create(middle);
  const key = "a";
  const read = () => [object.a, object[key], key in object];
  const expect = (value) => steadily(read, [value, value, value !== undefined]);
  expect(undefined);
  expect((top.a = "added"));
  expect((top.a = "changed"));
  expect((top.a = "changed again"));
  expect((middle.a = "nearer"));
  delete middle.a;
  expect("changed again");
  Object.setPrototypeOf(middle, { get a() { return this; } });
  expect(object);
  Object.setPrototypeOf(object, null);
  expect(undefined);
});

test("a site that has met many maps follows a change to their parent", () => {
  for (const count of [2, 4, 5, 20]) {
    const parent = { method: () => "old" };
    const objects = Array.from({ length: count }, (_, i) => ({ __proto__: parent, ["k" + i]: 0, i }));
    const read = () => objects.map((object) => object.method() + object.i);
    steadily(read, objects.map((_, i) => "old" + i));
    parent.method = () => "new";
    steadily(read, objects.map((_, i) => "new" + i));
  }
});

test("a load from a dictionary follows deletions and additions", () => {
  const object = {};
  for (let i = 0; i < 140; i++) object["k" + i] = i;
  const read = () => object.k70;
  steadily(read, 70);
  for (let i = 0; i <= 70; i++) delete object["k" + i];
  steadily(read, undefined);
  object.k70 = "back";
  steadily(read, "back");
});

test("a load of an array's length takes other things too", () => {
  let subject = [1];
  const read = () => subject.length;
  steadily(read, 1);
  steadily(read, (subject.length = 2 ** 32 - 1));
  for (subject of ["ab", { length: 2 }, Object.create([1, 2]), Math.max]) steadily(read, 2);
  subject = null;
  throws(TypeError, read);
});

test("a load from a primitive follows its prototype", () => {
  for (const primitive of ["text", 1, true, Symbol()]) {
    const parent = Object.getPrototypeOf(primitive);
    const read = () => primitive.extra;
    steadily(read, undefined);
    steadily(read, (parent.extra = 1));
    Object.defineProperty(parent, "extra", { get() { "use strict"; return this; } });
    steadily(read, primitive);
    delete parent.extra;
  }
});

test("a load through super follows the home's parent", () => {
  const home = { __proto__: { a: 1 }, read() { return super.a; } };
  const receiver = { read: home.read };
  const read = () => receiver.read();
  steadily(read, 1);
  steadily(read, (Object.getPrototypeOf(home).a = 2));
  Object.setPrototypeOf(home, { get a() { return this; } });
  steadily(read, receiver);
  Object.setPrototypeOf(home, null);
  throws(TypeError, read);
});

test("for-in follows the keys of the chain", () => {
  const parent = {};
  const object = { __proto__: parent, a: 0 };
  function keys() {
    let all = "";
    for (const key in object) all += key;
    return all;
  }
  steadily(keys, "a");
  parent.b = 0;
  steadily(keys, "ab");
  parent[1] = object[0] = 0;
  steadily(keys, "0a1b");
  Object.defineProperty(parent, "b", { enumerable: false });
  steadily(keys, "0a1");
  Object.setPrototypeOf(parent, { c: 0 });
  steadily(keys, "0a1c");
});

test("a key that was absent from a dictionary is found once it is added", () => {
  const parent = {};
  const dictionary = Object.create(parent);
  for (let i = 0; i < 300; i++) dictionary["k" + i] = i;
  const look = (key) => [key in dictionary, dictionary[key]];
  for (const key of ["first", "second"]) {
    steadily(() => look(key), [false, undefined]);
    parent[key] = "inherited";
    steadily(() => look(key), [true, "inherited"]);
    dictionary[key] = "own";
    steadily(() => look(key), [true, "own"]);
    delete dictionary[key];
    delete parent[key];
    steadily(() => look(key), [false, undefined]);
  }
  Object.defineProperty(parent, "guarded", { set(value) { parent.seen = value; } });
  for (const key of ["a", "b", "guarded"]) dictionary[key] = key;
  same([Object.hasOwn(dictionary, "guarded"), parent.seen], [false, "guarded"]);
});

test("a warm `in` sees a key come and go", () => {
  const parent = {};
  const child = Object.create(parent);
  const has = (key) => key in child;
  steadily(() => has("x"), false);
  parent.x = undefined;
  steadily(() => has("x"), true);
  delete parent.x;
  child[0] = 0;
  steadily(() => [has("x"), has("0")], [false, true]);
});

test("a warm for-in skips what is deleted, and sees what a prototype gains", () => {
  for (const size of [3, 300]) {
    const parent = {};
    const keys = Array.from({ length: size }, (_, i) => "k" + i);
    const walk = (change = () => {}) => {
      const object = Object.assign(Object.create(parent), Object.fromEntries(keys.map((key) => [key, 0])));
      const seen = [];
      for (const key in object) {
        seen.push(key);
        change(object);
      }
      return seen;
    };
    steadily(walk, keys);
    steadily(() => walk((object) => delete object.k1), keys.toSpliced(1, 1));
    parent.late = parent.k0 = 1;
    steadily(walk, [...keys, "late"]);
  }
});
