// Runs generated programs in node, and has morphic-js match what they print in each of its modes. Start it by ./run.

import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import vm from "node:vm";
import { generate } from "./generate.mjs";

const usage = `Usage: tests/stress/run [--seed=FIRST] [--count=N]

Runs N generated programs (1 by default) in node, and in morphic-js with default
flags, --no-ic, --verify-ic and --gc-stress. Each that differs is kept, with what
node printed beside it.`;

const modes = [[], ["--no-ic"], ["--verify-ic"], ["--gc-stress"]];
// Starting a process from node costs more than a program does.
const programsPerBatch = 1000;
const batchTimeoutMs = 300_000;

const preludePath = path.join(import.meta.dirname, "prelude.js");
const prelude = new vm.Script(fs.readFileSync(preludePath, "utf8"));

// V8's seal and freeze leave some elements configurable and some lengths writable, so node takes the standard's steps.
const corrections = new vm.Script(`for (const name of ["seal", "freeze"]) {
  Object[name] = (object) => {
    const keys = Reflect.ownKeys(Object.preventExtensions(object));
    for (let i = 0; i < keys.length; i++) {
      const isFrozen = name === "freeze" && "value" in Reflect.getOwnPropertyDescriptor(object, keys[i]);
      Object.defineProperty(object, keys[i], { configurable: false, ...(isFrozen && { writable: false }) });
    }
  };
}`);

/** @param {string} program */
function runInNode(program) {
  let output = "";
  // An ordinary global object, which node does not intercept.
  const context = vm.createContext(vm.constants.DONT_CONTEXTIFY);
  context.print = (/** @type {unknown[]} */ ...values) => void (output += values.map(String).join(" ") + "\n");
  context.morphic = { gc() {}, idle() {} };
  corrections.runInContext(context);
  prelude.runInContext(context);
  vm.runInContext(program, context);
  return output;
}

/**
 * @param {string} runner
 * @param {string[]} flags
 * @param {string[]} files
 * @returns {{file: string, reason: string}[]}
 */
function failuresOf(runner, flags, files) {
  const { status, signal, error, stdout, stderr } = spawnSync(
    runner,
    [...flags, `--prelude=${preludePath}`, ...files],
    { encoding: "utf8", timeout: batchTimeoutMs, maxBuffer: Infinity },
  );
  if (error && !signal) throw error;
  if ((status === 0 || status === 1) && stderr === "") {
    return [...stdout.matchAll(/^FAILED (.*)\n([^]*?)\n\n/gm)].map(([, file, reason]) => ({ file, reason }));
  }
  // A crash does not say which program it was.
  const halves = files.length > 1 ? [files.slice(0, files.length >> 1), files.slice(files.length >> 1)] : [];
  const found = halves.flatMap((half) => failuresOf(runner, flags, half));
  return found.length > 0 ? found : files.map((file) => ({ file, reason: `ended by ${signal ?? status}\n${stderr}` }));
}

/**
 * Returns how many programs failed, and leaves only those in the folder.
 * @param {string} runner
 * @param {string} folder
 * @param {number[]} seeds
 * @param {string} [reach] The program that checks what a batch has reached.
 */
function runBatch(runner, folder, seeds, reach) {
  /** @param {string} file */
  const outputOf = (file) => file.replace(/\.js$/, ".out");
  const files = seeds.map((seed) => {
    const file = path.join(folder, `${seed}.js`);
    const program = generate(seed);
    fs.writeFileSync(file, program);
    fs.writeFileSync(outputOf(file), runInNode(program));
    return file;
  });
  const failed = new Set();
  for (const flags of modes) {
    for (const { file, reason } of failuresOf(runner, flags, files)) {
      if (failed.has(file)) continue;
      failed.add(file);
      const command = `tests/stress/run --seed=${path.parse(file).name}`;
      console.log(`${command} fails with ${flags[0] ?? "default flags"}:\n${reason}\n`);
    }
  }
  if (reach && failed.size === 0) execFileSync(reach, [preludePath, ...files], { stdio: "inherit" });
  for (const file of files.filter((file) => !failed.has(file))) {
    fs.rmSync(file);
    fs.rmSync(outputOf(file));
  }
  return failed.size;
}

const { values } = parseArgs({
  options: {
    runner: { type: "string" },
    reach: { type: "string" },
    seed: { type: "string", default: "1" },
    count: { type: "string", default: "1" },
    help: { type: "boolean" },
  },
});
const [first, count] = [Number(values.seed), Number(values.count)];
if (values.help || !values.runner || !Number.isInteger(first) || !Number.isInteger(count) || count < 1) {
  console.log(usage);
  process.exit(values.help ? 0 : 2);
}

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "morphic-stress-"));
let failures = 0;
for (let done = 0; done < count; done += programsPerBatch) {
  const seeds = Array.from({ length: Math.min(programsPerBatch, count - done) }, (_, i) => first + done + i);
  // A batch of other seeds may miss something by chance.
  const isFixedSet = seeds[0] === 1 && seeds.length === programsPerBatch;
  failures += runBatch(values.runner, folder, seeds, isFixedSet ? values.reach : undefined);
}
if (failures === 0) fs.rmdirSync(folder);
console.log(`${count - failures} programs agree, ${failures} differ`);
process.exitCode = failures === 0 ? 0 : 1;
