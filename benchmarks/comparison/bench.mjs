// Runs scripts on engines, each time in a new process.

import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scriptPath } from "./engines.mjs";
import { mapValues, median } from "./results.mjs";

/** @import { Engine } from "./engines.mjs" */
/** @import { Figures } from "./results.mjs" */
/** @typedef {{output: string, milliseconds: Figures, mebibytes: Figures}} Timing */

/**
 * Gives what a command prints, and throws if it fails.
 * @param {string[]} command
 * @param {{input?: string, timeout?: number}} [options]
 */
export function outputOf(command, options) {
  const run = spawnSync(command[0], command.slice(1), { encoding: "utf8", maxBuffer: Infinity, ...options });
  if (run.status === 0) return run.stdout;
  const reason = run.error?.message ?? run.stdout + run.stderr;
  throw new Error(`${command.join(" ")} failed:\n${reason}`, { cause: run.error });
}

/**
 * The same, but it stops a command that takes longer than some seconds, and then gives nothing.
 * @type {(command: string[], seconds: number) => string | undefined}
 */
export function outputWithin(command, seconds) {
  try {
    return outputOf(command, { timeout: seconds * 1000 });
  } catch (error) {
    if (/** @type {{cause?: NodeJS.ErrnoException}} */ (error).cause?.code !== "ETIMEDOUT") throw error;
  }
}

export class Bench {
  /**
   * @param {Engine[]} engines
   * @param {number} rounds
   * @param {string} scratch a folder
   */
  constructor(engines, rounds, scratch) {
    this.engines = engines;
    this.rounds = rounds;
    this.scratch = scratch;
  }

  /** @param {string[]} names of the engines to keep */
  narrowedTo(names, rounds = this.rounds) {
    const engines = this.engines.filter(({ name }) => names.includes(name));
    return new Bench(engines, rounds, this.scratch);
  }

  /**
   * Gives the path of a new script.
   * @param {string} name
   * @param {string} text
   */
  write(name, text) {
    const path = join(this.scratch, name);
    writeFileSync(path, text);
    return path;
  }

  /**
   * The engines take turns, so that a slow spell of the machine falls on all alike.
   * @template Sample
   * @param {(engine: Engine) => Sample} take
   * @returns {Record<string, Sample[]>}
   */
  sample(take) {
    const rounds = Array.from({ length: this.rounds }, () => this.engines.map(take));
    return Object.fromEntries(this.engines.map(({ name }, i) => [name, rounds.map((round) => round[i])]));
  }

  /**
   * The median time and peak memory of a program, which must print the same in every run.
   * @param {string} name
   * @param {string[]} files
   * @returns {Timing}
   */
  time(name, files) {
    const peakFile = join(this.scratch, "peak");
    const timed = [scriptPath("clock.js"), ...files, this.write("stop.js", "printElapsedTime();")];
    /** @type {{engine: string, output: string} | undefined} */
    let first;
    const samples = this.sample((engine) => {
      const printed = outputOf(["time", "--format=%M", `--output=${peakFile}`, ...engine.command(timed)]);
      const lines = printed.trimEnd().split("\n");
      const milliseconds = Number(lines.pop());
      const output = lines.join("\n");
      first ??= { engine: engine.name, output };
      if (output !== first.output) {
        throw new Error(`${name}: ${first.engine} printed\n${first.output}\nbut ${engine.name} printed\n${output}`);
      }
      return { milliseconds, mebibytes: Number(readFileSync(peakFile, "utf8")) / 1024 };
    });
    return {
      output: first?.output ?? "",
      milliseconds: mapValues(samples, (runs) => median(runs.map((run) => run.milliseconds))),
      mebibytes: mapValues(samples, (runs) => median(runs.map((run) => run.mebibytes))),
    };
  }
}
