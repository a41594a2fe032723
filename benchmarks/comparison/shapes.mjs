// The curve that the README shows: one read, as the shapes that its site sees multiply.

import { outputOf } from "./bench.mjs";
import { MORPHIC, scriptPath, V8, V8_JIT } from "./engines.mjs";
import { mapValues, median } from "./results.mjs";

/** @import { Bench } from "./bench.mjs" */
/** @import { Results } from "./results.mjs" */

const SHAPE_COUNTS = [1, 2, 4, 5, 10, 100, 1000, 3000, 10000];
/** @type {Record<string, string>} */
const HEADINGS = { [MORPHIC]: "morphic-js, an interpreter", [V8]: "V8 without its JIT", [V8_JIT]: "V8 with its JIT" };

/** @type {(bench: Bench) => Results} */
export function compareShapes(bench) {
  const rows = SHAPE_COUNTS.map((shapes) => {
    const run = bench.write("run.js", `timeShapes(${shapes});`);
    const scripts = [scriptPath("stopwatch.js"), scriptPath("shapes.js"), run];
    const samples = bench.narrowedTo(Object.keys(HEADINGS)).sample((engine) => {
      return JSON.parse(outputOf(engine.command(scripts)));
    });
    const results = new Set(Object.values(samples).flatMap((runs) => runs.map(({ result }) => result)));
    if (results.size > 1) throw new Error(`the engines disagree on the sum over ${shapes} shapes`);
    const times = mapValues(samples, (runs) => median(runs.map(({ nanoseconds }) => nanoseconds)));
    return [shapes, Object.fromEntries(Object.entries(times).map(([engine, time]) => [HEADINGS[engine], time]))];
  });
  const title = "One property read, with its loop";
  return { tables: [{ title, unit: "ns", rowHeading: "shapes that the read sees", rows: Object.fromEntries(rows) }], targets: [] };
}
