// Inputs that several kinds of operation share. Each function takes the number of items.
/* global range, shuffled */
/* exported count, integers, fractions, names, records, dictionary, words, sumOf */

/** @typedef {{id: number, score: number, open: boolean}} Row */

/** @param {number} size */
const count = (size) => size;

/** @param {number} size */
const integers = (size) => range(size, (i) => (i * 37) % 1009);

/** @param {number} size */
const fractions = (size) => range(size, (i) => i / 8 + 0.1);

/**
 * All different, and in no order.
 * @param {number} size
 */
const names = (size) => shuffled(size).map((i) => "key" + i);

/** @type {(size: number) => Row[]} */
const records = (size) => range(size, (id) => ({ id, score: (id * 37) % 1009, open: id % 3 === 0 }));

/** @param {number} size */
function dictionary(size) {
  const keys = names(size);
  /** @type {Record<string, number>} */
  const object = {};
  for (let i = 0; i < size; i++) object[keys[i]] = i;
  return { keys, object };
}

/**
 * A few, many times over.
 * @param {number} size
 */
function words(size) {
  const vocabulary = "Harbour of the tide a lantern and seven winding roads to market".split(" ");
  return range(size, (i) => vocabulary[(i * 7) % vocabulary.length]);
}

/** @param {Iterable<number>} numbers */
function sumOf(numbers) {
  let sum = 0;
  for (const number of numbers) sum += number;
  return sum;
}
