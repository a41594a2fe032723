// What a comparison finds, as plain data. --json writes it as it is.

import { MORPHIC } from "./engines.mjs";

/** @typedef {Record<string, number>} Figures By column, which is mostly an engine's name. */
/** @typedef {{title: string, unit: string, rowHeading?: string, rows: Record<string, Figures>}} Table */
/** @typedef {{name: string, value: number, relation: "at most" | "at least", bound: number, met: boolean}} Target */
/** @typedef {{tables: Table[], targets: Target[]}} Results */

/** The column of the time of morphic-js, divided by that of the fastest peer. */
export const RATIO = "ratio";

/** @type {(name: string, value: number, bound: number) => Target} */
export const atMost = (name, value, bound) => ({ name, value, relation: "at most", bound, met: value <= bound });

/** @type {(name: string, value: number, bound: number) => Target} */
export const atLeast = (name, value, bound) => ({ name, value, relation: "at least", bound, met: value >= bound });

/**
 * The target that morphic-js be `bound` times as fast as a peer, or none if that peer was not run.
 * @type {(what: string, times: Figures, peer: string, bound: number) => Target[]}
 */
export const speedUpTargets = (what, times, peer, bound) =>
  peer in times ? [atLeast(`${what}: speed-up over ${peer}`, times[peer] / times[MORPHIC], bound)] : [];

/** @param {number[]} values */
export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** @param {number[]} values */
export const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** @param {number[]} values */
export const geometricMean = (values) => Math.exp(mean(values.map(Math.log)));

/** @type {<T, U>(record: Record<string, T>, change: (value: T, key: string) => U) => Record<string, U>} */
export const mapValues = (record, change) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
