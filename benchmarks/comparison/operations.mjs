// Every operation of the language, at each size, against the fastest interpreter. The cases are in
// scripts/operations/, but for those that parse source text.

import { outputOf, outputWithin } from "./bench.mjs";
import { INTERPRETERS, MORPHIC, scriptPath } from "./engines.mjs";
import { atMost, mapValues, RATIO } from "./results.mjs";

/** @import { Bench } from "./bench.mjs" */
/** @import { Engine } from "./engines.mjs" */
/** @import { Figures, Results } from "./results.mjs" */
/** @typedef {{nanoseconds: number, making: number, result?: unknown}} Measure Both times are for an item. */
/** @typedef {{rounds: number, only: RegExp, sizes: number[], limit: number}} Choice The limit is in seconds. */

const CASES = ["inputs", "arrays", "objects", "functions", "strings", "collections"];
const SCRIPTS = ["stopwatch.js", ...CASES.map((name) => `operations/${name}.js`)].map(scriptPath);

/** Above this size, one pass is long enough to time. */
const LARGEST_REPEATED = 100_000;
/** What the cost at a larger size is foreseen from. */
const TRIAL_SIZE = 10_000;
/** About how much more an item costs once the items have outgrown the processor's caches. */
const LIKELY_GROWTH = 3;
const BATCHES = 4;
const BATCH_MILLISECONDS = 3;

/** Each is about ten tokens. */
const STATEMENTS = [
  "total = (total + 17) % 1009;",
  "if (total > limit) total -= limit;",
  "row = { id: total, tags: [] };",
  "row.tags.push('tag' + total);",
  "for (const tag of row.tags) total++;",
];

/** @type {(tokens: number, calls: boolean) => string} */
function sourceText(tokens, calls) {
  const statements = Math.ceil(tokens / 10);
  const functions = Array.from({ length: Math.ceil(statements / 20) }, (_, i) => {
    const body = Array.from({ length: Math.min(statements, 20) }, (_, j) => STATEMENTS[j % STATEMENTS.length]);
    return `steps.push(function step${i}(total, limit) { let row; ${body.join("\n")} return total; });`;
  });
  const result = calls ? "steps.reduce((total, step) => step(total, 500), 0)" : "steps.length";
  return `${functions.join("\n")}\nconst result = ${result};`;
}

/** Whether the functions are called. */
const SOURCES = new Map([
  ["source: parse", false],
  ["source: parse and run", true],
]);

/** @type {(bench: Bench, name: string, size: number) => string[]} */
function scriptsFor(bench, name, size) {
  const calls = SOURCES.get(name);
  if (calls === undefined) {
    const batches = size > LARGEST_REPEATED ? [1, 0] : [BATCHES, BATCH_MILLISECONDS];
    return [...SCRIPTS, bench.write("case.js", `timeOperation(...${JSON.stringify([name, size, ...batches])});`)];
  }
  const stop = `const nanoseconds = (performance.now() - start) * 1e6 / ${size};`;
  return [
    bench.write("start.js", "const steps = [], start = performance.now();"),
    bench.write("source.js", sourceText(size, calls) + stop),
    bench.write("stop.js", "print(JSON.stringify({ nanoseconds, making: 0, result }));"),
  ];
}

/** @type {Measure} */
const STOPPED = { nanoseconds: Infinity, making: Infinity };

/**
 * Given a trial at a smaller size, it leaves out each peer that was slower then than another is now.
 * @type {(bench: Bench, name: string, size: number, limit: number, trial?: Figures) => Record<string, Measure>}
 */
function timeCase(bench, name, size, limit, trial) {
  const scripts = scriptsFor(bench, name, size);
  const rounds = bench.rounds * (SOURCES.has(name) && size <= LARGEST_REPEATED ? BATCHES : 1);
  /** @param {Engine} engine */
  const least = (engine) => trial?.[engine.name] ?? 0;
  /** @type {Record<string, Measure>} */
  const measures = {};
  for (let round = 0; round < rounds; round++) {
    for (const engine of bench.engines.toSorted((a, b) => least(a) - least(b))) {
      if (engine.name !== MORPHIC && least(engine) > ofBestPeer(timesIn(measures))) continue;
      const output = outputWithin(engine.command(scripts), limit);
      const measure = output === undefined ? STOPPED : JSON.parse(output);
      if (measure.nanoseconds <= (measures[engine.name] ?? STOPPED).nanoseconds) measures[engine.name] = measure;
    }
  }
  const finished = Object.entries(measures).filter(([, { nanoseconds }]) => Number.isFinite(nanoseconds));
  if (new Set(finished.map(([, { result }]) => JSON.stringify(result))).size > 1) {
    const results = finished.map(([engine, { result }]) => `\n${engine}: ${JSON.stringify(result)}`);
    throw new Error(`the engines disagree on ${name}, at ${size} items${results.join("")}`);
  }
  return measures;
}

/** @param {Record<string, Measure>} measures */
const timesIn = (measures) => mapValues(measures, ({ nanoseconds }) => nanoseconds);

/** @param {Figures} times */
const ofBestPeer = (times) => Math.min(...INTERPRETERS.map((peer) => times[peer] ?? Infinity));

/** @type {(bench: Bench, times: Figures) => Figures} */
function rowOf(bench, times) {
  const row = Object.fromEntries(bench.engines.map(({ name }) => [name, times[name] ?? NaN]));
  return { ...row, [RATIO]: Number.isFinite(ofBestPeer(times)) ? times[MORPHIC] / ofBestPeer(times) : NaN };
}

/** @param {number} size */
const itemsText = (size) => `${size.toLocaleString("en")} items`;

/** @type {(allEngines: Bench, choice: Choice) => Results} */
export function compareOperations(allEngines, { rounds, only, sizes, limit }) {
  const bench = allEngines.narrowedTo([MORPHIC, ...INTERPRETERS], rounds);
  const listed = outputOf(bench.engines[0].command([...SCRIPTS, bench.write("list.js", "listOperations();")]));
  const names = [...listed.trimEnd().split("\n"), ...SOURCES.keys()].filter((name) => only.test(name));
  if (names.length === 0) throw new Error(`no operation matches --only=${only.source}`);

  /** @type {Map<string, Record<string, Measure>>} */
  const trials = new Map();
  /** @type {(name: string, size: number) => [string, Figures]} */
  const timeRow = (name, size) => {
    const isTried = size === TRIAL_SIZE || size > LARGEST_REPEATED;
    if (!isTried) return [name, rowOf(bench, timesIn(timeCase(bench, name, size, limit)))];
    const trial = trials.getOrInsertComputed(name, () => timeCase(bench, name, TRIAL_SIZE, limit));
    if (size === TRIAL_SIZE) return [name, rowOf(bench, timesIn(trial))];

    // A case that would only be stopped tells more at a tenth of the size.
    const whole = mapValues(trial, ({ nanoseconds, making }) => nanoseconds + making);
    const foreseen = Math.max(whole[MORPHIC], bench.engines.length > 1 ? ofBestPeer(whole) : 0);
    const fits = foreseen * LIKELY_GROWTH * size < limit * 1e9;
    const items = fits ? size : Math.round(size / 10);
    const measures = timeCase(bench, name, items, limit, timesIn(trial));
    return [fits ? name : `${name} (${itemsText(items)})`, rowOf(bench, timesIn(measures))];
  };
  const tables = sizes.map((size) => {
    const rows = names.map((name) => timeRow(name, size)).sort(([, a], [, b]) => (b[RATIO] || 0) - (a[RATIO] || 0));
    return { title: `${itemsText(size)}: one item`, unit: "ns", rows: Object.fromEntries(rows) };
  });
  const targets = tables.map(({ rows }, i) => {
    const slower = Object.values(rows).filter((row) => row[RATIO] > 1);
    return atMost(`${itemsText(sizes[i])}: of ${names.length} cases, those slower than a peer`, slower.length, 0);
  });
  return { tables, targets };
}
