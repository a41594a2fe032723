// Makes node a shell like the others: it has `print`, and runs files in one global scope.

const { readFileSync, writeSync } = require("node:fs");
const { runInThisContext } = require("node:vm");

Object.assign(globalThis, {
  /** @param {unknown[]} values */
  print: (...values) => void writeSync(1, values.map(String).join(" ") + "\n"),
});
for (const filename of process.argv.slice(2)) runInThisContext(readFileSync(filename, "utf8"), { filename });
