// morphic-js alone, on programs of size N and 10 N. The first line of each says what must hold, the
// second sets N, and a .out file has what it prints for that N.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { MORPHIC } from "./engines.mjs";
import { atMost, mapValues } from "./results.mjs";

/** @import { Bench } from "./bench.mjs" */
/** @import { Results } from "./results.mjs" */

const SIZE = /^const N = (\d+);/m;
/** Memory that is not flat grows about tenfold. This leaves room for a larger nursery. */
const MOST_FLAT_GROWTH = 1.5;

/** @type {(bench: Bench, file: string) => {milliseconds: number[], mebibytes: number[], isFlat: boolean}} */
function timeAtBothSizes(bench, file) {
  const text = readFileSync(file, "utf8");
  if (!SIZE.test(text)) throw new Error(`${file} does not set N`);
  const larger = bench.write(basename(file), text.replace(SIZE, "const N = 10 * $1;"));
  const timings = [file, larger].map((script) => bench.time(file, [script]));
  const expected = readFileSync(file.replace(/\.js$/, ".out"), "utf8").trimEnd();
  if (timings[0].output !== expected) throw new Error(`${file} printed ${timings[0].output}, not ${expected}`);
  return {
    milliseconds: timings.map((timing) => timing.milliseconds[MORPHIC]),
    mebibytes: timings.map((timing) => timing.mebibytes[MORPHIC]),
    isFlat: /memory/i.test(text.split("\n", 1)[0]),
  };
}

/** @type {(bench: Bench, files: string[]) => Results} */
export function compareSizes(bench, files) {
  const alone = bench.narrowedTo([MORPHIC]);
  const runs = Object.fromEntries(files.map((file) => [basename(file, ".js"), timeAtBothSizes(alone, file)]));
  /** @param {number[]} figures */
  const columns = ([small, large]) => ({ N: small, "10 N": large });
  /** @param {number[]} figures */
  const growth = ([small, large]) => large / small;
  return {
    tables: [
      { title: "Scale: time", unit: "ms", rows: mapValues(runs, (run) => columns(run.milliseconds)) },
      { title: "Scale: peak memory", unit: "MiB", rows: mapValues(runs, (run) => columns(run.mebibytes)) },
    ],
    targets: Object.entries(runs).flatMap(([name, run]) => [
      atMost(`${name}: time at 10 N / at N`, growth(run.milliseconds), 15),
      ...(run.isFlat ? [atMost(`${name}: memory at 10 N / at N`, growth(run.mebibytes), MOST_FLAT_GROWTH)] : []),
    ]),
  };
}
