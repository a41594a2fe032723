// The pane beside the views: all that is known of a finding, a place or a map.
/* global data, el, count, groupBy, lineText, milliseconds, placeKey, placeLink, shapeCount, share, sitesAt,
   stateBadge, withCode, worstOf, showInTree, selectFinding */
/* exported findingDetails, placeDetails, mapDetails */

const MAX_LISTED_PLACES = 8;
const ATTRIBUTES = ["read-only", "hidden", "permanent", "accessor"];

/** @param {number} index */
function shapeOf(index) {
  const keys = [];
  let root = data.maps[index];
  for (; root.parent !== null; root = data.maps[root.parent]) if (root.kind === 1) keys.push(root);
  keys.reverse();
  return { index, map: data.maps[index], root, keys, slots: new Map(keys.map((key, slot) => [key.name, slot])) };
}

/** @param {number} index */
function mapLink(index) {
  const attributes = { class: "link", type: "button", title: "Show in the transition tree" };
  return el("button", { ...attributes, click: () => showInTree(index) }, `#${data.maps[index].id}`);
}

/** The maps side by side, slot by slot. @param {number[]} indices */
function compareMaps(indices) {
  const shapes = indices.map(shapeOf);
  /** @type {Set<string>} */
  const used = new Set();
  const meanings = { extra: "not in every map", moved: "in another slot", other: "otherwise different" };

  /** @param {keyof typeof meanings | null} difference @param {Child[]} content */
  function cell(difference, ...content) {
    if (difference) used.add(difference);
    return el("td", difference ? { class: difference, title: meanings[difference] } : {}, ...content);
  }
  /** @param {MapRow | undefined} key @param {number} slot */
  function keyCell(key, slot) {
    if (!key) return el("td");
    const slots = shapes.map((shape) => shape.slots.get(key.name));
    let difference = /** @type {keyof typeof meanings | null} */ (null);
    if (slots.includes(undefined)) difference = "extra";
    else if (slots.some((other) => other !== slot)) difference = "moved";
    else if (shapes.some((shape) => shape.keys[slot].attributes !== key.attributes)) difference = "other";
    const attributes = ATTRIBUTES.filter((_, bit) => key.attributes & (1 << bit)).join(", ");
    return cell(difference, el("code", {}, key.name), attributes && el("small", {}, attributes));
  }
  /** @param {string} title @param {(shape: (typeof shapes)[0]) => HTMLElement} cellOf */
  const row = (title, cellOf) => el("tr", {}, el("th", { scope: "row" }, title), ...shapes.map(cellOf));

  const haveOneRoot = shapes.every((shape) => shape.root === shapes[0].root);
  const rows = [
    row("map", (shape) => el("th", { scope: "col" }, mapLink(shape.index))),
    row("made at", (shape) => el("td", {}, placeLink(shape.map.origin))),
    row("prototype", ({ root }) => cell(haveOneRoot ? null : "other", root.name || `root #${root.id}`)),
  ];
  const slotCount = Math.max(...shapes.map((shape) => shape.keys.length));
  for (let slot = 0; slot < slotCount; ++slot)
    rows.push(row(`slot ${slot}`, (shape) => keyCell(shape.keys[slot], slot)));
  if (shapes.some((shape) => shape.map.kind > 1)) {
    rows.push(
      row("then", ({ map }) => (map.kind > 1 ? cell(shapes.length > 1 ? "other" : null, map.label) : el("td"))),
    );
  }
  const legend = Object.entries(meanings).flatMap(([name, text]) =>
    used.has(name) ? [el("span", { class: name }, text)] : [],
  );
  return el(
    "div",
    {},
    el("div", { class: "scrolls", tabindex: "0" }, el("table", { class: "maps" }, ...rows)),
    legend.length > 0 && el("p", { class: "legend" }, ...legend),
  );
}

/** @param {Site} site */
function historyOf(site) {
  const steps = site.history.map((step) =>
    el(
      "tr",
      {},
      el("td", { class: "number faint" }, milliseconds(step.time)),
      el("td", {}, step.reason, step.reason === "new key" && el("code", {}, ` ${step.key}`)),
      el("td", {}, step.map !== null && mapLink(step.map)),
      el("td", {}, step.from === step.to ? el("span", { class: "faint" }, `stays ${step.to}`) : stateBadge(step.to)),
    ),
  );
  const rest = site.laterSteps > 0 && el("p", { class: "faint" }, `And ${count(site.laterSteps, "later step")}.`);
  return el("div", {}, el("table", { class: "history" }, ...steps), rest);
}

/** @param {Site} site */
function siteDetails(site) {
  const facts = [site.access, count(site.misses, "miss", "misses"), `${milliseconds(site.cost)}`];
  if (site.state !== site.worst) facts.push(`${site.state} at the end`);
  return el(
    "section",
    { class: "site-details" },
    el("h2", {}, el("code", {}, site.text), stateBadge(site.worst)),
    el("p", { class: "faint" }, placeLink(site.place), ` · ${facts.join(" · ")}`),
    site.maps.length > 0 && el("h3", {}, `Maps (${shapeCount(site)})`),
    site.maps.length > 0 && compareMaps(site.maps),
    el("h3", {}, "History"),
    historyOf(site),
  );
}

/** Each with its line of source. @param {string} title @param {(Place | null)[]} places */
function placeList(title, places, selects = false) {
  const lines = [...groupBy(places, (place) => (place ? [`${place.source}:${place.line}`] : [])).values()];
  if (!lines.length) return null;
  const items = lines.slice(0, MAX_LISTED_PLACES).map(([place]) => {
    const text = place ? lineText(place) : "";
    // Of a minified line, the part around the place.
    const start = text.length > 200 ? Math.max(0, (place?.column ?? 0) - 20) : 0;
    return el("li", {}, placeLink(place, selects), el("code", {}, text.slice(start, start + 200).trim()));
  });
  if (lines.length > items.length) items.push(el("li", { class: "faint" }, `and ${lines.length - items.length} more`));
  return el("div", {}, el("h3", {}, title), el("ul", { class: "places" }, ...items));
}

/** @param {Finding} finding @param {Child[]} more */
function findingCard(finding, ...more) {
  const rank = data.findings.indexOf(finding) + 1;
  const title = el("button", { type: "button", click: () => selectFinding(finding) }, `${rank}. ${finding.title}`);
  return el(
    "section",
    { class: "finding" },
    el("h2", {}, title, el("span", { class: "cost" }, `${milliseconds(finding.cost)} · ${share(finding.cost)}`)),
    el("p", {}, withCode(finding.cause)),
    el("p", {}, el("strong", {}, "Remedy: "), finding.remedy),
    ...more,
  );
}

/** @param {Finding} finding */
function findingDetails(finding) {
  const sites = sitesAt(finding.places[0]);
  return [
    findingCard(
      finding,
      placeList("Where it costs", finding.places, true),
      placeList("Where it comes from", finding.origins),
    ),
    sites.length > 0 && siteDetails(worstOf(sites)),
  ];
}

/** @param {Place} place */
function placeDetails(place) {
  const isHere = (/** @type {Place | null} */ other) => placeKey(other) === placeKey(place);
  /** @param {string} title @param {(Conversion & { reason?: string })[]} rows */
  function conversions(title, rows) {
    const items = rows
      .filter((row) => isHere(row.place))
      .map((row) =>
        el(
          "p",
          {},
          `${row.from} → ${row.to}, ${count(row.count, "time")}`,
          !!row.reason && withCode(`: ${row.reason}`),
        ),
      );
    return items.length > 0 && el("section", {}, el("h3", {}, title), ...items);
  }
  const sites = sitesAt(place);
  return [
    ...data.findings.filter((finding) => finding.places.some(isHere)).map((finding) => findingCard(finding)),
    ...sites.map(siteDetails),
    sites.length === 0 && placeList("Line", [place]),
    conversions("Elements", data.elements),
    conversions("Deoptimisations", data.undone),
  ];
}

/** @param {number} index */
function mapDetails(index) {
  const map = data.maps[index];
  const places = data.sites.filter((site) => site.maps.includes(index)).map((site) => site.place);
  return [
    el("h2", {}, `Map #${map.id}`, el("code", {}, map.label)),
    placeList("First made at", [map.origin]),
    el("h3", {}, "Layout"),
    compareMaps([index]),
    placeList("Seen by the sites at", places, true),
  ];
}
