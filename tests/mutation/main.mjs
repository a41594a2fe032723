// Builds the tests once in a copy of the checkout, and runs them for each removal until one fails.

import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { SWITCH, addSwitches } from "./removals.mjs";

const [root, copy, ...filters] = process.argv.slice(2);

const LAYERS = ["runtime", "ic", "heap", "elements", "objects", "capi", "js"];
const SCRIPTS = ["--prelude=tests/js/scripts/prelude.js", "tests/js/scripts"];

/** The quickest first. Each sees the layers up to its own. */
const SUITES = [
  { layer: "runtime", target: "tests/runtime:runtime_test" },
  { layer: "ic", target: "tests/ic:ic_test" },
  { layer: "capi", target: "tests/capi:capi_test" },
  { layer: "js", target: "js:run-tests", args: ["--gc-stress", ...SCRIPTS] },
  { layer: "js", target: "tests/js:js_test" },
  { layer: "objects", target: "tests/objects/strings:string_test" },
  { layer: "objects", target: "tests/objects:objects_test" },
  { layer: "elements", target: "tests/elements:elements_test" },
  { layer: "heap", target: "tests/heap:heap_test" },
  { layer: "objects", target: "tests/objects:model_test" },
  { layer: "ic", target: "tests/model:model_test" },
];

/** A removal can make a test loop for ever, which counts as red. */
const TIMEOUT_MS = 120_000;

function copyWithSwitches() {
  /** @type {{path: string, description: string}[]} */
  const removals = [];
  const files = execFileSync("git", ["ls-files", "-z", "-co", "--exclude-standard"], { cwd: root, encoding: "utf8" });
  const bazelLinks = (/** @type {string} */ name) => name.startsWith("bazel-");
  fs.mkdirSync(copy, { recursive: true });
  for (const old of fs.readdirSync(copy).filter((name) => !bazelLinks(name))) {
    fs.rmSync(path.join(copy, old), { recursive: true });
  }
  for (const file of files.split("\0").filter((name) => name !== "" && fs.existsSync(path.join(root, name)))) {
    const target = path.join(copy, file);
    fs.cpSync(path.join(root, file), target);
    if (!LAYERS.includes(file.split("/")[0]) || !/\.(cc|h)$/.test(file)) continue;
    const text = addSwitches(file, fs.readFileSync(target, "utf8"), removals);
    fs.writeFileSync(target, file === "runtime/compiler.h" ? text + SWITCH : text);
  }
  return removals;
}

/**
 * @param {(typeof SUITES)[number]} suite
 * @param {number} removal
 */
function passes({ target, args = ["--gtest_fail_fast"] }, removal) {
  const env = { ...process.env, MORPHIC_REMOVE: String(removal) };
  const program = path.join(copy, "bazel-bin", target.replace(":", "/"));
  return spawnSync(program, args, { cwd: copy, env, stdio: "ignore", timeout: TIMEOUT_MS }).status === 0;
}

const removals = copyWithSwitches();
const targets = SUITES.map(({ target }) => `//${target}`);
execFileSync("./bazelw", ["build", "--keep_going", "--config=sanitizer", ...targets], { cwd: copy, stdio: "inherit" });
const broken = SUITES.find((suite) => !passes(suite, -1));
if (broken !== undefined) throw new Error(`//${broken.target} fails with nothing removed`);

let [noticed, missed] = [0, 0];
for (const [number, { path: file, description }] of removals.entries()) {
  if (filters.length !== 0 && !filters.some((filter) => description.includes(filter))) continue;
  const layer = LAYERS.indexOf(file.split("/")[0]);
  const height = (/** @type {{layer: string}} */ suite) => LAYERS.indexOf(suite.layer) - layer;
  const suites = SUITES.filter((suite) => height(suite) >= 0);
  const red = [...suites.filter((suite) => height(suite) === 0), ...suites.filter((suite) => height(suite) > 0)].find(
    (suite) => !passes(suite, number),
  );
  console.log(red === undefined ? `MISSED   ${description}` : `noticed  ${description}, by //${red.target}`);
  if (red === undefined) missed++;
  else noticed++;
}
console.log(`${noticed} passed, ${missed} failed`);
process.exitCode = missed === 0 && noticed !== 0 ? 0 : 1;
