// Whole programs: Octane's, the project's own and the user's.

import { basename, join } from "node:path";
import { INTERPRETERS, scriptPath } from "./engines.mjs";
import { geometricMean, mapValues, speedUpTargets } from "./results.mjs";

/** @import { Bench } from "./bench.mjs" */
/** @import { Results } from "./results.mjs" */

const MEAN = "geometric mean";

/**
 * Each takes the other interpreters about 0.5 to 1 s.
 * @type {Record<string, {file: string, iterations: Record<string, number>, checksum?: string}>}
 */
const OCTANE = {
  Richards: { file: "richards.js", iterations: { Richards: 200 } },
  DeltaBlue: { file: "deltablue.js", iterations: { DeltaBlue: 100 } },
  RayTrace: { file: "raytrace.js", iterations: { RayTrace: 20 } },
  Splay: { file: "splay.js", iterations: { Splay: 120 } },
  // It checks its result in the fifteenth.
  NavierStokes: { file: "navier-stokes.js", iterations: { NavierStokes: 15 } },
  Crypto: { file: "crypto.js", iterations: { Encrypt: 40, Decrypt: 2 } },
  EarleyBoyer: { file: "earley-boyer.js", iterations: { Earley: 40, Boyer: 2 } },
  Box2D: { file: "box2d.js", iterations: { Box2D: 5 }, checksum: "box2d" },
};

/**
 * @param {Bench} bench
 * @param {string} title
 * @param {Record<string, string[]>} programs the files of each
 * @returns {Results}
 */
function compare(bench, title, programs) {
  const timings = mapValues(programs, (files, name) => {
    const timing = bench.time(name, files);
    if (timing.output === "") throw new Error(`${name} must print a checksum, for the engines to agree on`);
    return timing;
  });
  const times = mapValues(timings, (timing) => timing.milliseconds);
  const rows = Object.values(times);
  const means = mapValues(rows[0], (_, engine) => geometricMean(rows.map((row) => row[engine])));
  const peers = INTERPRETERS.filter((peer) => peer in means);
  return {
    tables: [
      { title: `${title}: time`, unit: "ms", rows: { ...times, [MEAN]: means } },
      { title: `${title}: peak memory`, unit: "MiB", rows: mapValues(timings, (timing) => timing.mebibytes) },
    ],
    targets: [
      ...peers.flatMap((peer) => speedUpTargets(MEAN, means, peer, 2)),
      ...Object.entries(times).flatMap(([name, row]) =>
        speedUpTargets(name, row, peers.toSorted((a, b) => row[a] - row[b])[0], 1),
      ),
    ],
  };
}

/** @type {(bench: Bench, folder: string) => Results} */
export function compareOctane(bench, folder) {
  const programs = mapValues(OCTANE, ({ file, iterations, checksum }) => [
    scriptPath("octane_host.js"),
    join(folder, file),
    ...(checksum ? [scriptPath(`${checksum}_checksum.js`)] : []),
    bench.write(`run-${file}`, `runOctane(${JSON.stringify(iterations)}${checksum ? `, ${checksum}Checksum` : ""});`),
  ]);
  return compare(bench, "Octane", programs);
}

/** @type {(bench: Bench, title: string, files: string[]) => Results} */
export function compareFiles(bench, title, files) {
  const names = files.map((file) => basename(file, ".js"));
  const labels = new Set(names).size === names.length ? names : files;
  return compare(bench, title, Object.fromEntries(files.map((file, i) => [labels[i], [file]])));
}
