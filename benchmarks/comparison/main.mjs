// The command line of benchmarks/compare, which has installed the peers.

import { execFileSync } from "node:child_process";
import { existsSync, globSync, mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { Bench } from "./bench.mjs";
import { allEngines, MORPHIC } from "./engines.mjs";
import { compareMemory, compareStartUp } from "./footprint.mjs";
import { compareFiles, compareOctane } from "./programs.mjs";
import { formatResults, formatTally } from "./report.mjs";
import { compareSizes } from "./scale.mjs";
import { compareTraps } from "./traps.mjs";

/** @import { Results } from "./results.mjs" */

const HELP = `Usage: benchmarks/compare [OPTION...] [SECTION...] [FILE.js...]

Runs morphic-js and its peers in turns, checks that they agree, and prints the
median time and peak memory. With no section and no file, it runs every section.

Sections:
  octane     Eight of Octane's programs, at fixed numbers of iterations
  programs   The programs in benchmarks/programs/
  traps      Slow patterns beside their healthy twins, from ../shared/traps/
  memory     4,000,000 live objects
  start-up   The time to a script's first line
  scale      ../shared/scale/ at N and 10 N, on morphic-js alone
  FILE.js    A program of yours, which must print a checksum

Options:
  --rounds=N          Processes for each figure (5)
  --morphic-js=PATH   The program to time (otherwise Bazel builds it)
  --peers=A,B         Some of v8, jsc and quickjs, the interpreters, and of
                      v8-jit and jsc-jit (all five)
  --json=FILE         Also write the results there
  --help              Show this text

It exits with 1 if an engine fails or a result is wrong, but not for a missed target.`;

const ROOT = resolve(import.meta.dirname, "../..");
const SHARED = process.env.MORPHIC_SHARED ?? resolve(ROOT, "../shared");

/**
 * A section that needs the scripts of a folder, and is left out if there are none.
 * @type {(folder: string, run: (bench: Bench, files: string[]) => Results) => (bench: Bench) => Results}
 */
const onFolder = (folder, run) => (bench) => {
  const names = globSync("*.js", { cwd: folder }).sort();
  if (names.length > 0) return run(bench, names.map((name) => join(folder, name)));
  console.error(`compare: left out, since ${folder} has no scripts`);
  return { tables: [], targets: [] };
};

/** @type {Record<string, (bench: Bench) => Results>} */
const SECTIONS = {
  octane: (bench) => compareOctane(bench, process.env.MORPHIC_OCTANE ?? ""),
  programs: onFolder(join(ROOT, "benchmarks/programs"), (bench, files) => compareFiles(bench, "Programs", files)),
  traps: onFolder(join(SHARED, "traps"), compareTraps),
  memory: compareMemory,
  "start-up": compareStartUp,
  scale: onFolder(join(SHARED, "scale"), compareSizes),
};

/** @param {string[]} operands */
function chooseSections(operands) {
  if (operands.length === 0) return SECTIONS;
  const names = operands.filter((operand) => Object.hasOwn(SECTIONS, operand));
  const files = operands.filter((operand) => !names.includes(operand));
  const missing = files.find((file) => !existsSync(file));
  if (missing !== undefined) throw new Error(`${missing} is neither a section nor a file; see --help`);
  const chosen = Object.fromEntries(names.map((name) => [name, SECTIONS[name]]));
  if (files.length > 0) chosen.files = (bench) => compareFiles(bench, "Files", files);
  return chosen;
}

/** @type {(morphicJs: string, peers?: string[]) => import("./engines.mjs").Engine[]} */
function chooseEngines(morphicJs, peers) {
  const engines = allEngines(morphicJs);
  const unknown = peers?.find((peer) => !engines.some(({ name }) => name === peer));
  if (unknown !== undefined) throw new Error(`there is no peer called ${unknown}; see --help`);
  return engines.filter(({ name }) => name === MORPHIC || (peers?.includes(name) ?? true));
}

function main() {
  const { values: options, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      rounds: { type: "string", default: "5" },
      "morphic-js": { type: "string" },
      peers: { type: "string" },
      json: { type: "string" },
      help: { type: "boolean", short: "h" },
    },
  });
  if (options.help) return console.log(HELP);
  if (!/^[1-9]\d*$/.test(options.rounds)) throw new Error("--rounds needs a whole number above 0");
  const sections = chooseSections(positionals);
  const morphicJs = resolve(options["morphic-js"] ?? join(ROOT, "bazel-bin/js/morphic-js"));
  const engines = chooseEngines(morphicJs, options.peers?.split(",").filter(Boolean));
  if (options["morphic-js"] === undefined) {
    execFileSync("./bazelw", ["build", "//js:morphic-js"], { cwd: ROOT, stdio: "inherit" });
  }

  using scratch = mkdtempDisposableSync(join(tmpdir(), "morphic-compare-"));
  const bench = new Bench(engines, Number(options.rounds), scratch.path);
  /** @type {Record<string, Results>} */
  const results = {};
  for (const [name, run] of Object.entries(sections)) {
    console.error(`compare: ${name}`);
    results[name] = run(bench);
    console.log(formatResults(results[name]));
    if (options.json) writeFileSync(options.json, JSON.stringify(results, null, 2) + "\n");
  }
  console.log(formatTally(Object.values(results).flatMap(({ targets }) => targets)));
}

try {
  main();
} catch (error) {
  console.error(`compare: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
