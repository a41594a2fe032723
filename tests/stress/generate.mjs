// Makes a program from a seed: some objects, some functions whose sites are warmed on them, and then changes, with the
// sites read again after each.

import { aims, grammar } from "./grammar.mjs";

const sitesPerProgram = 2;
const changesPerProgram = 6;
// As many receivers as leave a site monomorphic, polymorphic or megamorphic.
const receiverCounts = [1, 1, 1, 2, 3, 4, 7];
// A program that has only a few of these rules' lines combines them more often.
const narrowedRules = ["name", "index", "lasting", "prototype", "receiver", "object", "array", "value"];

const world = `
const symbol = Symbol("s"), sly = named("sly", {valueOf: () => tick(1), toString: () => tick("1")});
const slyKey = {toString: () => tick("@name")};
var g = 1, f0 = function () { return tick(10); }, f1 = function (x) { return tick(x); };
let lexical = 2;
function assignGlobal(x) { @name = x; } // In strict code, V8 refuses a name that the global object inherits.
function F(x) { this.@name = x; this.@name = 2; }
F.prototype.@name = f0;
class A { constructor(x) { this.@name = x; } @name() { return tick(3); } static @name = 4; }
class B extends A {
  @name = 5;
  @name() { return tick(6); }
  inherited(k) { return [super.@name, super[k]]; }
  assign(x) { super.@name = x; }
}
class L extends Array {}
class Stamp extends function (o) { return o; } { @name = 7; [symbol] = 8; }
const p0 = named("p0", @plain), p1 = named("p1", {__proto__: p0, @member});
var o0 = p1;
o0 = named("o0", @object);
const o1 = named("o1", @object), o2 = named("o2", @object), o3 = named("o3", @object);`;

class Writer {
  #state;
  rules = { ...grammar };

  /** @param {number} seed */
  constructor(seed) {
    this.#state = seed;
  }

  /** @param {number} limit */
  below(limit) {
    let bits = (this.#state = (this.#state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) % limit;
  }

  /**
   * @template T
   * @param {T[]} choices
   */
  pick(choices) {
    return choices[this.below(choices.length)];
  }

  /**
   * @param {string} text
   * @returns {string}
   */
  expand(text) {
    return text.replace(/@(\w+)/g, (_, rule) => this.expand(this.pick(this.rules[rule])));
  }

  /**
   * @param {number} count
   * @param {string} text
   */
  several(count, text) {
    return Array.from({ length: count }, () => this.expand(text));
  }
}

/**
 * @param {Writer} writer
 * @param {string} name
 */
function writeSite(writer, name) {
  const receivers = writer.several(writer.pick(receiverCounts), "@receiver");
  const keys = writer.several(writer.pick([1, 1, 2, 5]), "@key");
  const values = writer.several(writer.pick([1, 2, 3]), "@value");
  const access = writer.expand(`function ${name}Access(o, k, v) { ${writer.pick(["", '"use strict"; '])}@body }`);
  const makers = receivers.map((receiver) => `() => ${receiver}`).join(", ");
  return {
    name,
    aimed: aims.flatMap(([pattern, changes]) => (pattern.test(access) ? changes : [])),
    // A change to a new object shows nothing, but one to its prototype does.
    subjects: receivers.map((receiver) => (/^[op]\d$/.test(receiver) ? receiver : `up(${receiver})`)),
    text: `${access}\nconst ${name} = site("${name}", ${name}Access, [${makers}], [${keys}], [${values}]);`,
  };
}

/** @param {number} seed */
export function generate(seed) {
  const writer = new Writer(seed);
  for (const rule of narrowedRules) {
    writer.rules[rule] = Array.from({ length: 1 + writer.below(5) }, () => writer.pick(grammar[rule]));
  }
  const parts = [`// Seed ${seed}. It needs tests/stress/prelude.js.${writer.expand(world)}`];
  const sites = Array.from({ length: sitesPerProgram }, (_, i) => writeSite(writer, `s${i}`));
  /** @param {number} rounds */
  const readAll = (rounds) => sites.map(({ name }) => `${name}(${rounds});`).join(" ");

  parts.push(...sites.map(({ text }) => text), readAll(3));
  for (let i = 0; i < changesPerProgram; i++) {
    const { name, subjects, aimed } = writer.pick(sites);
    Object.assign(writer.rules, { subject: subjects, aimed, read: [`${name}(1)`] });
    parts.push(writer.expand("@step"), readAll(2));
  }
  return [...parts, "report([p0, p1, o0, o1, o2, o3]);\n"].join("\n");
}
