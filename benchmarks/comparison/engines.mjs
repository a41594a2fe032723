// The engines, and how each is told to run files in one global scope.

import { join } from "node:path";

/**
 * @typedef {object} Engine
 * @property {string} name
 * @property {(files: string[]) => string[]} command
 */

export const MORPHIC = "morphic-js";
export const QUICKJS = "quickjs";
export const V8 = "v8";
export const V8_JIT = "v8-jit";
/** The peers that morphic-js must beat. */
export const INTERPRETERS = [V8, "jsc", QUICKJS];

/** @param {string} name of a file in scripts/ */
export const scriptPath = (name) => join(import.meta.dirname, "scripts", name);

/**
 * @param {string} morphicJs the path of the program
 * @returns {Engine[]}
 */
export function allEngines(morphicJs) {
  const nodeHost = scriptPath("node_host.cjs");
  /** @param {string[]} files */
  const includeAllButLast = (files) => files.flatMap((file, i) => (i + 1 < files.length ? ["-I", file] : [file]));
  return [
    { name: MORPHIC, command: (files) => [morphicJs, ...files] },
    { name: V8, command: (files) => [process.execPath, "--jitless", nodeHost, ...files] },
    { name: "jsc", command: (files) => ["jsc", "--useJIT=false", ...files] },
    { name: QUICKJS, command: (files) => ["qjs", "--script", ...includeAllButLast(files)] },
    { name: V8_JIT, command: (files) => [process.execPath, nodeHost, ...files] },
    { name: "jsc-jit", command: (files) => ["jsc", ...files] },
  ];
}
