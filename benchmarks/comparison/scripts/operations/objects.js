// An item of "object" is a small object. An item of "dictionary" is a key of one object.
/* global operation, consuming, range, count, names, records, dictionary, words */

/**
 * Sums `step` over small objects.
 * @type {(name: string, step: (row: any) => number, kind?: typeof operation) => void}
 */
const eachRecord = (name, step, kind = operation) =>
  kind(`object: ${name}`, records, (rows) => {
    let sum = 0;
    for (let i = 0; i < rows.length; i++) sum += step(rows[i]);
    return sum;
  });

class Shape {
  /** @param {number} side */
  constructor(side) {
    this.side = side;
  }
  get double() {
    return this.side * 2;
  }
  set double(value) {
    this.side = value / 2;
  }
  edges() {
    return this.side & 7;
  }
}

class Prism extends Shape {
  depth = 2;
  edges() {
    return super.edges() * 3;
  }
}

operation("object: keep literals", count, (size) => range(size, (i) => ({ x: i, y: 1 })));
eachRecord("new", (row) => new Shape(row.id).side);
eachRecord("new subclass", (row) => new Prism(row.id).depth);
eachRecord("create", (row) => Object.create(Shape.prototype).edges() + row.score);
eachRecord("computed key", (row) => ({ [row.open ? "a" : "b"]: 1 }).a ?? 2);
eachRecord("literal with a getter", (row) => ({ get score() { return row.score; } }).score);
eachRecord("class of its own", (row) => new (class { score() { return row.score; } })().score());
eachRecord("add", (row) => (row.rank = row.score), consuming);
eachRecord("delete", (row) => Number(delete row.score), consuming);
eachRecord("defineProperty", (row) => Object.defineProperty(row, "rank", { value: 1 }).rank, consuming);
eachRecord("defineProperties", (row) => Object.defineProperties(row, { rank: { value: 1 } }).rank, consuming);
eachRecord("freeze", (row) => Object.freeze(row).score, consuming);
eachRecord("seal", (row) => Object.seal(row).score, consuming);
eachRecord("setPrototypeOf", (row) => Object.setPrototypeOf(row, Shape.prototype).score, consuming);
eachRecord("getPrototypeOf", (row) => Number(Object.getPrototypeOf(row) === Object.prototype));
eachRecord("getOwnPropertyDescriptor", (row) => Object.getOwnPropertyDescriptor(row, "score")?.value);
eachRecord("getOwnPropertyNames", (row) => Object.getOwnPropertyNames(row).length);
eachRecord("isFrozen", (row) => Number(Object.isFrozen(row)));
eachRecord("in, hasOwn", (row) => Number("rank" in row) + Number(Object.hasOwn(row, "open")));
eachRecord("instanceof", (row) => (row instanceof Shape ? 1 : 2));
eachRecord("Reflect", (row) => Number(Reflect.has(row, "id") && Reflect.set(row, "id", Reflect.get(row, "id"))));
eachRecord("toString", (row) => Object.prototype.toString.call(row).length);
eachRecord("keys", (row) => Object.keys(row).length);
eachRecord("values", (row) => Object.values(row).length);
eachRecord("entries", (row) => Object.entries(row).length);
eachRecord("spread", (row) => ({ ...row, open: true }).score);
eachRecord("spread after a key", (row) => ({ rank: 1, ...row }).score);
eachRecord("assign", (row) => Object.assign({ rank: 1 }, row).score);
eachRecord("rest pattern", ({ id, ...rest }) => id + rest.score);
eachRecord("for-in", (row) => {
  let sum = 0;
  for (const key in row) sum += row[key];
  return sum;
});
eachRecord("read by string", (row) => row[row.open ? "id" : "score"]);

/** @param {number} size */
const prisms = (size) => range(size, (i) => new Prism(i));
operation("object: getter and setter", prisms, (all) => {
  for (const prism of all) prism.double = prism.double | 2;
  return all;
});
operation("object: super call", prisms, (all) => {
  let sum = 0;
  for (const prism of all) sum += prism.edges();
  return sum;
});
operation("object: groupBy", words, (all) => Object.groupBy(all, (word) => word).tide);

/**
 * Shows that a new dictionary has a key from the middle, without a walk over them all.
 * @type {(object: Record<string, unknown>, keys: string[]) => unknown}
 */
const middleOf = (object, keys) => object[keys[keys.length >> 1]];

operation("dictionary: add", names, (keys) => {
  /** @type {Record<string, number>} */
  const object = {};
  for (let i = 0; i < keys.length; i++) object[keys[i]] = i;
  return middleOf(object, keys);
});
operation("dictionary: add by number", count, (size) => {
  /** @type {Record<number, number>} */
  const object = {};
  for (let i = 0; i < size; i++) object[i * 101] = i;
  return object[101];
});
operation("dictionary: read", dictionary, ({ keys, object }) => {
  let sum = 0;
  for (let i = keys.length - 1; i >= 0; i--) sum += object[keys[i]];
  return sum;
});
operation("dictionary: read by a new string", dictionary, ({ keys, object }) => {
  let sum = 0;
  for (let i = 0; i < keys.length; i++) sum += object["key" + i];
  return sum;
});
operation("dictionary: overwrite", dictionary, ({ keys, object }) => {
  for (let i = 0; i < keys.length; i++) object[keys[i]] = -i;
  return middleOf(object, keys);
});
operation("dictionary: absent keys", (size) => ({ ...dictionary(size), others: range(size, (i) => "no" + i) }),
  ({ others, object }) => {
    let absent = 0;
    for (const key of others) if (object[key] === undefined && !(key in object)) absent++;
    return absent;
  });
consuming("dictionary: delete", dictionary, ({ keys, object }) => {
  for (const key of keys) delete object[key];
  return Object.keys(object);
});
consuming("dictionary: freeze", dictionary, ({ object }) => Object.isFrozen(Object.freeze(object)));
operation("dictionary: for-in", dictionary, ({ object }) => {
  let sum = 0;
  for (const key in object) sum += object[key];
  return sum;
});
operation("dictionary: keys", dictionary, ({ object }) => Object.keys(object));
operation("dictionary: entries", dictionary, ({ object }) => Object.entries(object));
operation("dictionary: spread", dictionary, ({ keys, object }) => middleOf({ ...object }, keys));
operation("dictionary: assign", dictionary, ({ keys, object }) => middleOf(Object.assign({ a: 1 }, object), keys));
operation("dictionary: rest pattern", dictionary, ({ keys, object: { key1, ...rest } }) => [key1, middleOf(rest, keys)]);
operation("dictionary: fromEntries", (size) => names(size).map((key, i) => [key, i]), (entries) => {
  return Object.fromEntries(entries).key1;
});
