// What every generated program uses. Programs change the built-in prototypes, so this calls no method of an array or a
// function, and never iterates.
/* exported named, see, later, tick, site, change, up, holderOf, keyFilter, widen, churn, report */

/** @type {(...values: unknown[]) => void} */
const say = Reflect.get(globalThis, "print");
/** @type {Map<unknown, string>} */
const labels = new Map();
const mostShown = 6;
const reportedKeys = ["a", "b", "c", "length", 0, 1, 2, 3, 5];
let ticksLeft = 0;
let pending = () => {};

/**
 * Has an object shown by a label, and not by what it holds.
 * @template T
 * @param {string} label
 * @param {T} object
 */
function named(label, object) {
  labels.set(object, label);
  return object;
}

/**
 * Prints a value, and to some depth what it holds. It joins no strings, since --gc-stress collects at each allocation.
 * @param {unknown} label
 * @param {any} value
 */
function see(label, value, depth = 0) {
  if (typeof value !== "object" && typeof value !== "function") return say(label, Object.is(value, -0) ? "-0" : value);
  say(label, labels.get(value) ?? (value === null ? "null" : typeof value));
  if (depth === 0 || value === null || typeof value === "function") return;
  if (Array.isArray(value)) {
    say("length", value.length);
    for (let i = 0; i < value.length && i < mostShown; i++) see("-", i in value ? value[i] : "hole", depth - 1);
  } else {
    const keys = Object.keys(value);
    for (let i = 0; i < keys.length && i < mostShown; i++) see(keys[i], value[keys[i]], depth - 1);
  }
}

/** @param {() => unknown} action */
function attempt(action) {
  try {
    action();
  } catch (error) {
    say(/** @type {Error} */ (error).name);
  }
}

/** @param {() => unknown} action */
function change(action) {
  say("change");
  attempt(action);
}

/**
 * Makes the change from inside the `ticks`th getter, setter, conversion or callback from now.
 * @param {number} ticks
 * @param {() => unknown} action
 */
function later(ticks, action) {
  ticksLeft = ticks;
  pending = action;
}

/**
 * All code that the engine calls back calls this.
 * @template T
 * @param {T} result
 */
function tick(result) {
  say("tick");
  if (--ticksLeft === 0) change(pending);
  return result;
}

/**
 * Gives a function that runs `access` on each receiver, for some rounds, and prints the results.
 * @param {string} label
 * @param {(receiver: unknown, key: unknown, value: unknown) => unknown} access
 * @param {(() => unknown)[]} receivers
 * @param {unknown[]} keys
 * @param {unknown[]} values
 */
function site(label, access, receivers, keys, values) {
  let turn = 0;
  const next = () => {
    const receiver = receivers[turn % receivers.length]();
    see(label, access(receiver, keys[turn % keys.length], values[turn % values.length]), 1);
  };
  return (/** @type {number} */ rounds) => {
    for (let left = rounds * receivers.length; left > 0; left--, turn++) attempt(next);
  };
}

/**
 * The object's prototype, unless that is Object.prototype: then most programs would change nothing else.
 * @param {object} object
 */
function up(object) {
  const prototype = Object.getPrototypeOf(object);
  return prototype === null || prototype === Object.prototype ? Object(object) : prototype;
}

/**
 * The object on the chain that has the key, or else the first.
 * @param {object} object
 * @param {string} key
 */
function holderOf(object, key) {
  for (let at = object; at !== null; at = Object.getPrototypeOf(at)) {
    if (Object.hasOwn(at, key)) return at;
  }
  return object;
}

/**
 * For a for-in loop that is about to start. Engines may visit or skip a key that is added or hidden on the way, and the
 * function that this gives rejects those. A key that has been deleted passes, since no engine may visit it.
 * @param {unknown} value
 */
function keyFilter(value) {
  const object = Object(value);
  const listed = Object.create(null);
  for (const key in object) listed[key] = true;
  return (/** @type {string} */ key) => {
    const own = Reflect.getOwnPropertyDescriptor(holderOf(object, key), key);
    return own === undefined || (key in listed && own.enumerable);
  };
}

/**
 * @param {Record<string, number>} object
 * @param {number} count
 */
function widen(object, count) {
  for (let i = 0; i < count; i++) object["w" + i] = i;
  return object;
}

/**
 * Deletes from the front until the object is taken for a dictionary.
 * @param {Record<string, number>} object
 */
function churn(object) {
  widen(object, 12);
  for (let i = 0; i < 11; i++) delete object["w" + i];
  return object;
}

/** @param {object[]} objects */
function report(objects) {
  for (let i = 0; i < objects.length; i++) {
    see("report", objects[i]);
    for (let j = 0; j < reportedKeys.length; j++) {
      const own = Reflect.getOwnPropertyDescriptor(objects[i], reportedKeys[j]);
      if (own === undefined) continue;
      see(reportedKeys[j], own.value);
      say(own.writable, own.enumerable, own.configurable);
    }
  }
}
