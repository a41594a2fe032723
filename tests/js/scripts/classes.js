/* eslint-disable constructor-super, no-class-assign, no-this-before-super, no-undef, no-useless-assignment */

class Base {
  constructor(...items) {
    this.items = items;
    this.target = new.target;
  }
  get size() { return this.items.length; }
  set size(size) { this.items.length = size; }
  describe() { return "base"; }
  static create() { return new this(); }
}

test("members are hidden, and the prototype is fixed", () => {
  same([Object.keys(Base.prototype), Object.keys(Base)], [[], []]);
  same(Reflect.set(Base, "prototype", {}), false);
  throws(TypeError, () => Base(), "new");
  throws(TypeError, () => class { static ["proto" + "type"]() {} });
});

test("a default constructor passes on its arguments and new.target", () => {
  class Middle extends Base {}
  class Leaf extends Middle {}
  same([new Leaf(1, 2, 3, 4).items, Leaf.create().target], [[1, 2, 3, 4], Leaf]);
});

test("super reads and writes with the current receiver", () => {
  class Derived extends Base {
    describe() { return (() => super["describe"]())() + super.size; }
    shrink() { super.size--; super.added = 1; }
    remove() { delete super.size; }
    static create() { return [super.create()]; }
  }
  const made = new Derived(1, 2);
  made.shrink();
  same([made.describe(), Object.hasOwn(made, "added")], ["base1", true]);
  same(Derived.create()[0].target, Derived);
  throws(ReferenceError, () => made.remove());
});

test("a literal's method keeps its home when it is moved", () => {
  const make = (name) => ({ __proto__: { name }, read() { return super.name; } });
  same([make("a").read, make("b").read].map((read) => read.call({})), ["a", "b"]);
});

test("this exists after exactly one super()", () => {
  throws(ReferenceError, () => new (class extends Base { constructor() {} })());
  throws(ReferenceError, () => new (class extends Base { constructor() { super(this); } })());
  throws(ReferenceError, () => new (class extends Base { constructor() { super(); super(); } })());
  class Late extends Base {
    field = "set";
    constructor() {
      const read = () => this.field;
      throws(ReferenceError, read);
      (() => super())();
      same(read(), "set");
    }
  }
  same(new Late().target, Late);
});

test("a derived constructor's result is checked after its finally", () => {
  class Returns extends Base {
    constructor(result) {
      try { return result; } catch { return {}; } finally { super(); }
    }
  }
  same([new Returns().target, new Returns(Math)], [Returns, Math]);
  throws(TypeError, () => new Returns(1));
});

test("keys come first, then static parts, then fields before the constructor's body", () => {
  const log = [];
  const note = (text) => (log.push(text), text);
  class Ordered extends (note("heritage"), Base) {
    [note("key")] = note("field");
    static first = note("static");
    static { note(this.first + " block"); }
    [note("method")]() {}
    constructor() { note("before"); super(); note("after"); }
  }
  same(new Ordered().key, "field");
  same(log, ["heritage", "key", "method", "static", "static block", "before", "field", "after"]);
});

test("a field is defined, on whatever the parent returns", () => {
  same(new (class extends Base { size = 7; })(1).size, 7);
  function Identity(object) { return object; }
  class Stamp extends Identity { stamp; }
  same(Object.keys(new Stamp({ a: 1 })), ["a", "stamp"]);
  throws(TypeError, () => new Stamp(Object.freeze({})));
});

test("a class's name is a constant inside it", () => {
  class Named {
    static self() { return Named; }
    static change() { Named = 1; }
  }
  const original = Named;
  Named = null;
  same(original.self(), original);
  throws(TypeError, original.change);
  throws(ReferenceError, () => class Own extends Own {});
  throws(ReferenceError, () => class Own { [Own]() {} });
});

test("a parent must be a constructor or null", () => {
  throws(TypeError, () => class extends (() => {}) {});
  throws(TypeError, () => class extends Base.bind() {});
  class Orphan extends null {}
  same(Object.getPrototypeOf(Orphan.prototype), null);
  throws(TypeError, () => new Orphan());
});

test("built-ins can be extended", () => {
  class List extends Array {}
  const list = new List(1, 2);
  list[4] = 5;
  same([list.length, list.map((item) => item) instanceof List], [5, true]);
  class Failure extends RangeError { name = "Failure"; }
  same(String(new Failure("text")), "Failure: text");
});

test("the heritage and the keys are strict, and what follows is not", () => {
  const frozen = Object.freeze({ a: 1 });
  throws(ReferenceError, () => class { [(undeclared = 1)]() {} });
  throws(TypeError, () => class extends ((frozen.a = 2), Base) {});
  class Before {}
  frozen.a = 2;
});
