// The data, and the pieces that every view is made of. embed.sh joins the scripts in one scope.
// Nothing is ever parsed as HTML: what the program wrote reaches the page only as text nodes.
/* global showInSource, selectPlace */
/* exported STATES, byId, count, milliseconds, share, shareBar, lineKey, placeKey, sitesAt, lineText,
   groupBy, placeLink, placeOrder, withCode, stateBadge, worstOf, shapeCount */
"use strict";

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Data} */
const data = JSON.parse(byId("data").textContent ?? "");

/** @type {State[]} */
const STATES = ["uninitialised", "monomorphic", "polymorphic", "megamorphic"];

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | ((event: Event) => void)>} attributes A function is a listener.
 * @param {Child[]} children
 */
function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "string") element.setAttribute(name, value);
    else element.addEventListener(name, value);
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template Item, Key
 * @param {Item[]} items
 * @param {(item: Item) => Key[]} keysOf
 */
function groupBy(items, keysOf) {
  /** @type {Map<Key, Item[]>} */
  const groups = new Map();
  for (const item of items) {
    for (const key of new Set(keysOf(item))) {
      if (!groups.get(key)?.push(item)) groups.set(key, [item]);
    }
  }
  return groups;
}

// Numbers.

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

const totalTime = sum(data.times);

/** @param {number} number @param {string} one */
const count = (number, one, many = `${one}s`) => `${number.toLocaleString("en")} ${number === 1 ? one : many}`;

/** @param {number} time */
const milliseconds = (time) => `${(time / 1000).toFixed(time < 10_000 ? 2 : 0)} ms`;

/** @param {number} time */
function share(time) {
  if (time === 0) return "–";
  const percent = (100 * time) / totalTime;
  return percent < 0.05 ? "<0.1%" : `${percent.toFixed(1)}%`;
}

/** @param {number} time @param {number} longest What fills the bar. */
function shareBar(time, longest) {
  const style = `--fill: ${longest && (100 * time) / longest}%`;
  return el("span", { class: "bar", style, title: milliseconds(time) }, share(time));
}

// Places.

/** @param {Place} place */
const lineKey = (place) => `${place.source}:${place.line}`;

/** @param {Place | null} place */
const placeKey = (place) => (place ? `${lineKey(place)}:${place.column}` : "");

/** @param {Place | null} place */
const placeOrder = (place) => (place ? -(place.source * 2 ** 40 + place.line * 2 ** 16 + place.column) : -Infinity);

/** @param {Place} place */
const lineText = (place) => data.sources[place.source - 1]?.lines[place.line - 1] ?? "";

/** Without its folders. @param {Place | null} place */
function placeName(place) {
  if (!place) return "built in";
  const name = data.sources[place.source - 1]?.name ?? "(unnamed)";
  return `${name.slice(name.lastIndexOf("/") + 1)}:${place.line}`;
}

/** @param {Place | null} place @param {boolean} selects Whether the details follow. */
function placeLink(place, selects = false) {
  if (!place) return el("span", { class: "faint" }, placeName(place));
  const click = (/** @type {Event} */ event) => {
    event.stopPropagation();
    if (selects) selectPlace(place);
    showInSource(place);
  };
  const title = `${data.sources[place.source - 1]?.name}:${place.line}:${place.column}`;
  return el("button", { class: "link", type: "button", title, click }, placeName(place));
}

// Sites.

const sitesByPlace = groupBy(data.sites, (site) => [placeKey(site.place)]);

/** @param {Place | null} place */
const sitesAt = (place) => sitesByPlace.get(placeKey(place)) ?? [];

/** @param {Site[]} sites */
const worstOf = (sites) => sites.reduce((a, b) => (STATES.indexOf(b.worst) > STATES.indexOf(a.worst) ? b : a));

/** @param {Site} site */
const shapeCount = (site) => `${site.maps.length}${site.moreMaps ? "+" : ""}`;

/** @param {State} state */
const stateBadge = (state) => el("span", { class: `badge ${state}` }, state);

/** A sentence whose code stands between backquotes. @param {string} text */
const withCode = (text) => el("span", {}, ...text.split("`").map((part, i) => (i % 2 ? el("code", {}, part) : part)));
