// What an engine costs before a script runs, and for each object that the script keeps.

import { outputOf } from "./bench.mjs";
import { MORPHIC, QUICKJS, scriptPath } from "./engines.mjs";
import { atMost, mapValues, mean, median, speedUpTargets } from "./results.mjs";

/** @import { Bench } from "./bench.mjs" */
/** @import { Results } from "./results.mjs" */

/** @type {(bench: Bench) => Results} */
export function compareMemory(bench) {
  const title = "4,000,000 live objects";
  const idle = bench.time("an empty script", []).mebibytes;
  const full = bench.time(title, [scriptPath("live_objects.js")]);
  const growth = mapValues(full.mebibytes, (peak, engine) => peak - idle[engine]);
  return {
    tables: [
      { title: `${title}: time`, unit: "ms", rows: { "making and reading": full.milliseconds } },
      { title: `${title}: peak memory`, unit: "MiB", rows: { "at the start": idle, "above the start": growth } },
    ],
    targets: [atMost(`${title}: MiB above the start`, growth[MORPHIC], 135)],
  };
}

/**
 * For half a second, prints the time in microseconds and then runs a command. It is bash that
 * starts the processes, since node takes longer over that than the quicker engines take to start.
 */
const START_REPEATEDLY = `
  end=$((\${EPOCHREALTIME/[.,]/} + 500000))
  while ((\${EPOCHREALTIME/[.,]/} < end)); do echo "\${EPOCHREALTIME/[.,]/}"; "$@" || exit; done`;

/** @type {(bench: Bench) => Results} */
export function compareStartUp(bench) {
  const script = bench.write("first_line.js", "print(Date.now());");
  const samples = bench.sample((engine) => {
    const printed = outputOf(["bash", "-c", START_REPEATEDLY, "bash", ...engine.command([script])]);
    const starts = [...printed.matchAll(/^(\d+)\n(\d+)$/gm)];
    // Date.now() rounds down to a millisecond, which over many starts loses a half.
    return mean(starts.map(([, before, firstLine]) => Number(firstLine) + 0.5 - Number(before) / 1000));
  });
  const times = mapValues(samples, median);
  return {
    tables: [{ title: "Start-up", unit: "ms", rows: { "to a script's first line": times } }],
    targets: speedUpTargets("start-up", times, QUICKJS, 1),
  };
}
