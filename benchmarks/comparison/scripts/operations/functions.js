// An item is a call.
/* global operation, count */

/** @type {(name: string, step: (index: number) => number) => void} */
const eachCall = (name, step) =>
  operation(`function: ${name}`, count, (size) => {
    let sum = 0;
    for (let i = 0; i < size; i++) sum += step(i);
    return sum;
  });

/** @type {(a: number, b?: number) => number} */
const mix = (a, b = 3) => (a ^ b) & 255;
const boundMix = mix.bind(null, 5);

/** @param {number} total */
const makeCounter = (total) => () => ++total;

/** @param {number[]} values */
const lastOfRest = (...values) => values[values.length - 1];

function lastOfArguments() {
  return arguments[arguments.length - 1];
}

function passArguments() {
  return lastOfList(arguments);
}

/** @param {ArrayLike<number>} list */
const lastOfList = (list) => list[list.length - 1];

/** @param {unknown} thrown */
function fail(thrown) {
  throw thrown;
}

/** @param {unknown} thrown */
function catchFromCall(thrown) {
  try {
    return fail(thrown);
  } catch (caught) {
    return caught;
  }
}

eachCall("default argument", (i) => mix(i));
eachCall("closure", (i) => makeCounter(i)());
eachCall("call", (i) => mix.call(null, i, 1));
eachCall("apply", (i) => mix.apply(null, [i, 1]));
eachCall("bind", (i) => mix.bind(null, i)(1));
eachCall("bound call", (i) => boundMix(i));
eachCall("spread and rest", (i) => lastOfRest(1, ...[2, i]));
eachCall("arguments, indexed", (i) => lastOfArguments(1, 2, i));
eachCall("arguments, passed on", (i) => passArguments(1, 2, i));
eachCall("throw a value", (i) => catchFromCall(i));
eachCall("throw an Error", () => catchFromCall(new Error("no")).message.length);
eachCall("finally", (i) => {
  try {
    return mix(i);
  } finally {
    mix(0);
  }
});
eachCall("Math", (i) => Math.max(Math.floor(Math.sqrt(i)), Math.abs(5 - i)));
eachCall("Symbol", () => Symbol("tag").description.length);

operation("function: an iterator of its own", count, (size) => {
  let value = 0;
  const counting = { [Symbol.iterator]: () => ({ next: () => ({ done: value === size, value: value++ }) }) };
  let sum = 0;
  for (const number of counting) sum += number;
  return sum;
});
