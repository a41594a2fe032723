// What every test script can use. A failed test throws, and so ends the run.
/* exported test, same, throws */

function test(name, body) {
  try {
    body();
  } catch (error) {
    print("FAILED: " + name);
    throw error;
  }
  print("ok: " + name);
}

// By SameValue, and arrays element by element.
function same(actual, expected) {
  const show = (value) => (Array.isArray(value) ? `[${value.map(show)}]` : Object.is(value, -0) ? "-0" : String(value));
  const equal = (a, b) =>
    Array.isArray(a) && Array.isArray(b) && a !== b
      ? a.length === b.length && Array.from(a).every((item, i) => equal(item, b[i]))
      : Object.is(a, b);
  if (!equal(actual, expected)) throw new Error(`got ${show(actual)}, expected ${show(expected)}`);
}

// `text`, if it is given, must be in the message.
function throws(type, body, text = "") {
  try {
    body();
  } catch (error) {
    if (error instanceof type && String(error.message).includes(text)) return;
    throw new Error(`got ${String(error)}, expected a ${type.name} ${text}`, { cause: error });
  }
  throw new Error(`nothing was thrown, expected a ${type.name}`);
}

/* exported steadily */
// Checks `run`'s result often enough for its sites to be filled, specialised and then hit.
function steadily(run, expected) {
  for (let round = 0; round < 4; round++) same(run(), expected);
}
