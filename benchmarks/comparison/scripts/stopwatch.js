// Times one operation on inputs of some size. The files in operations/ list the operations.
/* exported operation, consuming, listOperations, timeOperation, range, shuffled */

/** @typedef {{make: (size: number) => any, run: (input: any) => unknown, consumes: boolean}} Operation */
/** @type {Map<string, Operation>} */
const operations = new Map();

/**
 * `run` handles each of the input's items once, and leaves it fit for another pass.
 * @type {<Input>(name: string, make: (size: number) => Input, run: (input: Input) => unknown) => void}
 */
const operation = (name, make, run) => void operations.set(name, { make, run, consumes: false });

/**
 * The same, for one that needs a new input for each pass.
 * @type {typeof operation}
 */
const consuming = (name, make, run) => void operations.set(name, { make, run, consumes: true });

const listOperations = () => print([...operations.keys()].join("\n"));

/** @type {<Item>(size: number, item: (index: number) => Item) => Item[]} */
function range(size, item) {
  const items = [];
  for (let i = 0; i < size; i++) items.push(item(i));
  return items;
}

/**
 * 0 to size - 1, in the same random order on every engine.
 * @param {number} size
 */
function shuffled(size) {
  const numbers = [0];
  for (let i = 1, state = 88172645; i < size; i++) {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    const j = (state & 0x3fffffff) % i;
    numbers.push(numbers[j]);
    numbers[j] = i;
  }
  return numbers;
}

/**
 * What the engines must agree on. Of a long array or string it takes the length and a sample.
 * @param {unknown} result
 * @returns {unknown}
 */
function digest(result) {
  const SAMPLES = 33;
  if (typeof result !== "string" && !Array.isArray(result)) return result;
  if (result.length <= SAMPLES) return typeof result === "string" ? result : result.map(digest);
  const step = (result.length - 1) / (SAMPLES - 1);
  return [result.length, ...range(SAMPLES, (i) => digest(result[Math.round(i * step)]))];
}

/**
 * Prints the nanoseconds an item in the best of some batches, the same for making the input, and
 * the result. A batch is as many passes as fill its time, so that it has its share of collections.
 * @param {string} name
 * @param {number} size
 * @param {number} batches
 * @param {number} batchMilliseconds
 */
function timeOperation(name, size, batches, batchMilliseconds) {
  // Making inputs is not timed, and can take far longer than using them.
  const MOST_CONSUMED_ITEMS = 100000;
  const { make, run, consumes } = /** @type {Operation} */ (operations.get(name));
  const beforeMaking = performance.now();
  const first = make(size);
  const making = performance.now() - beforeMaking;
  let inputs = [first];
  let best = Infinity;
  let result;
  for (let passes = 1; batches > 0; ) {
    if (consumes && inputs.length === 0) inputs = range(passes, () => make(size));
    const start = performance.now();
    for (let i = 0; i < passes; i++) result = run(consumes ? inputs[i] : first);
    const elapsed = performance.now() - start;
    inputs = [];
    if (elapsed < batchMilliseconds && !(consumes && 2 * passes * size > MOST_CONSUMED_ITEMS)) {
      passes *= 2;
    } else {
      best = Math.min(best, elapsed / passes);
      batches--;
    }
  }
  print(JSON.stringify({ nanoseconds: (best * 1e6) / size, making: (making * 1e6) / size, result: digest(result) }));
}
