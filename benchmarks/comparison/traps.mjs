// Known ways to make an engine slow, each beside its healthy twin. They time and check themselves,
// and print lines of "NAME NANOSECONDS".

import { basename, dirname, join } from "node:path";
import { outputOf } from "./bench.mjs";
import { MORPHIC, V8_JIT } from "./engines.mjs";
import { atMost, mapValues, median, speedUpTargets } from "./results.mjs";

/** @import { Bench } from "./bench.mjs" */
/** @import { Figures, Results } from "./results.mjs" */

const HARNESS = "harness.js";
/** V8's time for many shapes differs severalfold from one process to the next. */
const PROCESSES_FOR_SHAPES = 9;

/** @type {(bench: Bench, file: string) => Record<string, Figures>} */
function timeTrap(bench, file) {
  const samples = bench.sample((engine) => {
    const lines = outputOf(engine.command([join(dirname(file), HARNESS), file])).trimEnd().split("\n");
    return Object.fromEntries(lines.map((line) => line.split(" ")));
  });
  return mapValues(samples[MORPHIC][0], (_, name) =>
    mapValues(samples, (runs) => median(runs.map((run) => Number(run[name])))),
  );
}

/** @type {(bench: Bench, files: string[]) => Results} */
export function compareTraps(bench, files) {
  const traps = files.filter((file) => basename(file) !== HARNESS);
  /** @type {Record<string, Figures>} */
  const rows = Object.assign({}, ...traps.map((file) => timeTrap(bench, file)));
  const shapesFile = join(dirname(files[0]), "shapes.js");
  const shapes = timeTrap(bench.narrowedTo([MORPHIC, V8_JIT], PROCESSES_FOR_SHAPES), shapesFile);
  const twins = Object.keys(rows).flatMap((name) => /^(.*)-trapped$/.exec(name)?.[1] ?? []);
  return {
    tables: [
      { title: "Traps: one operation", unit: "ns", rows },
      { title: `Shapes: one read, by the median of ${PROCESSES_FOR_SHAPES} processes`, unit: "ns", rows: shapes },
    ],
    targets: [
      ...twins.map((name) => {
        const ratio = rows[`${name}-trapped`][MORPHIC] / rows[`${name}-healthy`][MORPHIC];
        return atMost(`${name}: trapped / healthy`, ratio, name === "reverse-fill" ? 3 : 1.5);
      }),
      atMost("shapes-10000 / shapes-1", shapes["shapes-10000"][MORPHIC] / shapes["shapes-1"][MORPHIC], 2),
      ...speedUpTargets("shapes-10000", shapes["shapes-10000"], V8_JIT, 20),
    ],
  };
}
