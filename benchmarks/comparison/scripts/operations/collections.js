// An item is an entry of a Map or a Set, or a value in JSON.
/* global operation, consuming, range, shuffled, fractions, names, records, dictionary, words, sumOf */

/** @param {unknown[]} keys */
function numbered(keys) {
  const map = new Map();
  for (let i = 0; i < keys.length; i++) map.set(keys[i], i);
  return map;
}

for (const [kind, makeKeys] of Object.entries({ integers: shuffled, strings: names, objects: records })) {
  /** @param {number} size */
  const filled = (size) => {
    const keys = makeKeys(size);
    return { keys, map: numbered(keys) };
  };
  operation(`Map: set ${kind}`, makeKeys, (keys) => numbered(keys).size);
  operation(`Map: get ${kind}`, filled, ({ keys, map }) => {
    let sum = 0;
    for (const key of keys) sum += map.get(key);
    return sum;
  });
}

/** @param {number} size */
const mapOfIntegers = (size) => numbered(range(size, (i) => i));
/** @param {number} size */
const setOfIntegers = (size) => new Set(range(size, (i) => i * 2));

consuming("Map: delete", mapOfIntegers, (map) => {
  for (let i = map.size - 1; i > 0; i--) map.delete(i);
  return [...map];
});
operation("Map: for-of", mapOfIntegers, (map) => {
  let sum = 0;
  for (const [key, value] of map) sum += key + value;
  return sum;
});
operation("Map: forEach", mapOfIntegers, (map) => {
  let sum = 0;
  map.forEach((value) => (sum += value));
  return sum;
});
operation("Map: values", mapOfIntegers, (map) => sumOf(map.values()));
operation("Map: copy", mapOfIntegers, (map) => new Map(map).size);

operation("Set: add", words, (all) => {
  const set = new Set();
  for (const word of all) set.add(word);
  return [...set];
});
operation("Set: from an array", shuffled, (array) => new Set(array).size);
operation("Set: has", setOfIntegers, (set) => {
  let found = 0;
  for (let i = set.size; i > 0; i--) if (set.has(i)) found++;
  return found;
});
operation("Set: spread", setOfIntegers, (set) => [...set]);
operation("Set: union", setOfIntegers, (set) => set.union(new Set([1])).size);
operation("Set: intersection", setOfIntegers, (set) => set.intersection(set).size);

/** @param {number} size */
const rowsOfValues = (size) => records(Math.ceil(size / 4));

for (const [kind, make] of Object.entries({ records: rowsOfValues, fractions, strings: words })) {
  operation(`JSON: stringify ${kind}`, make, (value) => JSON.stringify(value));
  operation(`JSON: parse ${kind}`, (size) => JSON.stringify(make(size)), (text) => JSON.parse(text));
}
operation("JSON: stringify a dictionary", dictionary, ({ object }) => JSON.stringify(object));
operation("JSON: parse a dictionary", (size) => `{"${names(size).join('":1,"')}":2}`, (text) => JSON.parse(text).key1);
operation("JSON: indent and replace", rowsOfValues, (value) => JSON.stringify(value, (_, item) => item || null, 2));
operation("JSON: revive", (size) => JSON.stringify(rowsOfValues(size)), (text) => {
  return JSON.parse(text, (_, item) => item || null);
});
