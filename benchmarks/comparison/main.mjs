// The command line of benchmarks/compare, which has installed the peers.

import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, globSync, mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { Bench, outputOf } from "./bench.mjs";
import { allEngines, MORPHIC } from "./engines.mjs";
import { compareMemory, compareStartUp } from "./footprint.mjs";
import { compareOperations } from "./operations.mjs";
import { compareFiles, compareOctane } from "./programs.mjs";
import { formatForChart, formatResults, formatTally } from "./report.mjs";
import { compareSizes } from "./scale.mjs";
import { compareShapes } from "./shapes.mjs";
import { compareTraps } from "./traps.mjs";

/** @import { Choice } from "./operations.mjs" */
/** @import { Results } from "./results.mjs" */

const HELP = `Usage: benchmarks/compare [OPTION...] [SECTION...] [FILE.js...]

Runs morphic-js and its peers in turns, checks that they agree, and prints the
median time and peak memory. With no section and no file, it runs every section.

Sections:
  octane     Eight of Octane's programs, at fixed numbers of iterations
  programs   The programs in benchmarks/programs/
  operations Every operation of the language, against the fastest interpreter
  shapes     One read as shapes multiply, beside V8 with and without its JIT
  traps      Slow patterns beside their healthy twins, from ../shared/traps/
  memory     4,000,000 live objects
  start-up   The time to a script's first line
  scale      ../shared/scale/ at N and 10 N, on morphic-js alone
  FILE.js    A program of yours, which must print a checksum

Options:
  --rounds=N          Processes for each figure (5; for operations, 1)
  --morphic-js=PATH   The program to time (otherwise Bazel builds it)
  --peers=A,B         Some of v8, jsc and quickjs, the interpreters, and of
                      v8-jit and jsc-jit (all five)
  --json=FILE         Also write the results there
  --svg=FILE          Also draw them there, as a chart
  --help              Show this text

Options for operations:
  --only=PATTERN      A regular expression for the names of the cases
  --sizes=N,M         The numbers of items (10,10000,10000000)
  --limit=SECONDS     When a process is stopped; it includes making the input (6)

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

/** @type {Record<string, (bench: Bench, choice: Choice) => Results>} */
const SECTIONS = {
  octane: (bench) => compareOctane(bench, process.env.MORPHIC_OCTANE ?? ""),
  programs: onFolder(join(ROOT, "benchmarks/programs"), (bench, files) => compareFiles(bench, "Programs", files)),
  operations: compareOperations,
  shapes: compareShapes,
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

/** @param {string[]} [peers] */
function chooseEngines(peers) {
  const names = allEngines("").map(({ name }) => name);
  const unknown = peers?.find((peer) => !names.includes(peer));
  if (unknown !== undefined) throw new Error(`there is no peer called ${unknown}; see --help`);
  return [MORPHIC, ...(peers ?? names)];
}

/** @type {(option: string, text: string, least?: number) => number} */
function wholeNumber(option, text, least = 1) {
  if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
  throw new Error(`--${option} needs a whole number of at least ${least}`);
}

/**
 * Gives the path of the program.
 * @type {(folder: string, name: string) => string}
 */
function build(folder, name) {
  execFileSync("./bazelw", ["build", `//${folder}:${name}`], { cwd: ROOT, stdio: "inherit" });
  return join(ROOT, "bazel-bin", folder, name);
}

function main() {
  const { values: options, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      rounds: { type: "string" },
      "morphic-js": { type: "string" },
      peers: { type: "string" },
      json: { type: "string" },
      svg: { type: "string" },
      only: { type: "string", default: "" },
      sizes: { type: "string", default: "10,10000,10000000" },
      limit: { type: "string", default: "6" },
      help: { type: "boolean", short: "h" },
    },
  });
  if (options.help) return console.log(HELP);
  const rounds = wholeNumber("rounds", options.rounds ?? "5");
  const choice = {
    rounds: options.rounds === undefined ? 1 : rounds,
    only: new RegExp(options.only),
    sizes: options.sizes.split(",").map((size) => wholeNumber("sizes", size, 10)),
    limit: wholeNumber("limit", options.limit),
  };
  const sections = chooseSections(positionals);
  const names = chooseEngines(options.peers?.split(",").filter(Boolean));
  // A bad path is found before the measuring, and an earlier file is kept until after it.
  for (const path of [options.json, options.svg]) if (path) appendFileSync(path, "");
  const morphicJs = resolve(options["morphic-js"] ?? build("js", "morphic-js"));
  const chart = options.svg && { path: options.svg, program: build("benchmarks", "chart") };

  using scratch = mkdtempDisposableSync(join(tmpdir(), "morphic-compare-"));
  const bench = new Bench(allEngines(morphicJs), rounds, scratch.path).narrowedTo(names);
  /** @type {Record<string, Results>} */
  const results = {};
  for (const [name, run] of Object.entries(sections)) {
    console.error(`compare: ${name}`);
    results[name] = run(bench, choice);
    console.log(formatResults(results[name]));
    if (options.json) writeFileSync(options.json, JSON.stringify(results, null, 2) + "\n");
  }
  if (chart) {
    const input = Object.values(results).flatMap(({ tables }) => tables.map(formatForChart)).join("");
    writeFileSync(chart.path, outputOf([chart.program], { input }));
  }
  console.log(formatTally(Object.values(results).flatMap(({ targets }) => targets)));
}

try {
  main();
} catch (error) {
  console.error(`compare: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
