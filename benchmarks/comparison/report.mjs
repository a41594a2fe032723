// Prints results as Markdown tables whose columns line up.

import { RATIO } from "./results.mjs";

/** @import { Results, Table, Target } from "./results.mjs" */

/** @param {number} value NaN if it was not measured, and Infinity if it passed a time limit */
function digits(value) {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "-" : "limit";
  return value.toFixed(value >= 100 ? 0 : value >= 10 ? 1 : 2);
}

/** @param {string[][]} rows with the headings first */
function layOut(rows) {
  const widths = rows[0].map((_, i) => Math.max(...rows.map((row) => row[i].length)));
  const rule = widths.map((width, i) => (i === 0 ? "" : ":").padStart(width, "-"));
  /** @type {(cell: string, i: number) => string} */
  const pad = (cell, i) => (i === 0 ? cell.padEnd(widths[i]) : cell.padStart(widths[i]));
  return [rows[0], rule, ...rows.slice(1)].map((row) => `| ${row.map(pad).join(" | ")} |\n`).join("");
}

/** @param {Table} table */
function formatTable({ title, unit, rows }) {
  const columns = Object.keys(Object.values(rows)[0]);
  const body = Object.entries(rows).map(([name, row]) => [name, ...columns.map((column) => digits(row[column]))]);
  return layOut([[`${title} (${unit})`, ...columns], ...body]);
}

/**
 * The table as //benchmarks:chart reads it. A ratio is not of the table's unit, so it is left out.
 * @param {Table} table
 */
export function formatForChart({ title, unit, rowHeading = "", rows }) {
  const columns = Object.keys(Object.values(rows)[0]).filter((column) => column !== RATIO);
  const body = Object.entries(rows).map(([name, row]) => [name, ...columns.map((column) => String(row[column]))]);
  const lines = [[`${title} (${unit})`], [rowHeading, ...columns], ...body, []];
  return lines.map((cells) => cells.map((cell) => cell.replace(/\s/g, " ")).join("\t") + "\n").join("");
}

/** @param {Target[]} targets */
function formatTargets(targets) {
  const body = targets.map(({ name, value, relation, bound, met }) => {
    return [name, digits(value), `${relation} ${bound}`, met ? "met" : "MISSED"];
  });
  return layOut([["Target", "Measured", "Must be", "Result"], ...body]);
}

/** @param {Results} results */
export const formatResults = ({ tables, targets }) =>
  [...tables.map(formatTable), ...(targets.length > 0 ? [formatTargets(targets)] : [])].join("\n");

/** @param {Target[]} targets */
export function formatTally(targets) {
  const met = targets.filter((target) => target.met).length;
  return `${met} met, ${targets.length - met} missed`;
}
