// The tabs, what is selected, and the keys that work everywhere.
/* global data, el, byId, count, milliseconds, placeLink, placeOrder, shapeCount, shareBar, stateBadge, totalTime,
   withCode, STATES, sortableTable, SourceView, TreeView, profileView, findingDetails, placeDetails, mapDetails */
/* exported selectMap, showInTree */

/** @template T @param {() => T} make */
function lazily(make) {
  /** @type {T | undefined} */
  let made;
  return () => (made ??= make());
}

const sourceView = lazily(() => new SourceView());
const treeView = lazily(() => new TreeView());
let currentFinding = -1;

// Selecting.

/** @param {Child[]} children */
function showDetails(children) {
  byId("details").replaceChildren(el("div", {}, ...children));
  byId("details").scrollTop = 0;
}

/** @param {Place} place */
function selectPlace(place) {
  sourceView().place = place;
  showDetails(placeDetails(place));
}

/** @param {Finding} finding */
function selectFinding(finding) {
  currentFinding = data.findings.indexOf(finding);
  sourceView().place = finding.places[0];
  showDetails(findingDetails(finding));
  if (sourceView().element.isConnected) sourceView().shown();
}

/** @param {number} map */
function selectMap(map) {
  treeView().map = map;
  showDetails(mapDetails(map));
}

/** @param {Place} place */
function showInSource(place) {
  sourceView().place = place;
  openTab(TABS.findIndex((tab) => tab.view === sourceView));
}

/** @param {number} map */
function showInTree(map) {
  treeView().map = map;
  openTab(TABS.findIndex((tab) => tab.view === treeView));
}

// Tables.

/** @param {string} sentence */
const wrapped = (sentence) => el("span", { class: "wraps" }, withCode(sentence));

/** @type {Column<{ place: Place | null }>} */
const PLACE_COLUMN = {
  title: "Place",
  width: "150px",
  left: true,
  value: (row) => placeOrder(row.place),
  cell: (row) => placeLink(row.place, true),
};

/**
 * @template {{ place: Place | null }} Row
 * @param {string} name
 * @param {Row[]} rows
 * @param {Column<Row>[]} columns
 * @param {number} [rowHeight]
 */
function placeTable(name, rows, columns, rowHeight) {
  return sortableTable({
    name,
    rows,
    rowHeight,
    columns: [...columns, PLACE_COLUMN],
    select: (row) => row.place && selectPlace(row.place),
    open: (row) => row.place && showInSource(row.place),
  });
}

function findingsTable() {
  const dearest = data.findings[0]?.cost;
  return sortableTable({
    name: "findings",
    rows: data.findings,
    rowHeight: 66,
    columns: [
      { title: "Cost", width: "80px", value: (row) => row.cost, cell: (row) => shareBar(row.cost, dearest) },
      {
        title: "Kind",
        width: "150px",
        value: (row) => row.title,
        cell: (row) => el("strong", { class: "wraps" }, row.title),
      },
      { title: "Cause", width: "1fr", value: (row) => row.cause, cell: (row) => wrapped(row.cause) },
    ],
    select: selectFinding,
    open: (row) => showInSource(row.places[0]),
  });
}

function sitesTable() {
  const dearest = data.sites.reduce((cost, site) => Math.max(cost, site.cost), 0);
  return placeTable("sites", data.sites, [
    { title: "Cost", width: "80px", value: (row) => row.cost, cell: (row) => shareBar(row.cost, dearest) },
    { title: "Site", width: "1fr", value: (row) => row.text, cell: (row) => el("code", {}, row.text) },
    { title: "Access", width: "90px", value: (row) => row.access },
    {
      title: "Worst state",
      width: "130px",
      left: true,
      value: (row) => STATES.indexOf(row.worst),
      cell: (row) => stateBadge(row.worst),
    },
    { title: "Maps", width: "66px", value: (row) => row.maps.length + Number(row.moreMaps), cell: shapeCount },
    { title: "Misses", width: "76px", value: (row) => row.misses },
  ]);
}

/** @type {Column<Conversion>[]} */
const CONVERSION_COLUMNS = [
  { title: "Times", width: "84px", value: (row) => row.count },
  { title: "From", width: "160px", value: (row) => row.from },
  { title: "To", width: "130px", value: (row) => row.to },
];

const elementsTable = () => placeTable("changes of elements", data.elements, CONVERSION_COLUMNS);

function undoneTable() {
  /** @type {Column<Data["undone"][0]>} */
  const reason = { title: "Because", width: "1fr", value: (row) => row.reason, cell: (row) => wrapped(row.reason) };
  return placeTable("deoptimisations", data.undone, [...CONVERSION_COLUMNS, reason], 44);
}

// Tabs.

/** @type {{ title: string, rows?: unknown[], view: () => View }[]} */
const TABS = [
  { title: "Source", view: sourceView },
  { title: "Findings", rows: data.findings, view: lazily(findingsTable) },
  { title: "Sites", rows: data.sites, view: lazily(sitesTable) },
  { title: "Maps", rows: data.maps, view: treeView },
  { title: "Elements", rows: data.elements, view: lazily(elementsTable) },
  { title: "Deopts", rows: data.undone, view: lazily(undoneTable) },
  { title: "Profile", view: lazily(profileView) },
];

const tabButtons = TABS.map(({ title, rows }, index) =>
  el(
    "button",
    { role: "tab", click: () => openTab(index) },
    title,
    rows ? el("small", {}, rows.length.toLocaleString("en")) : null,
  ),
);

/** @param {number} index */
function openTab(index) {
  tabButtons.forEach((button, i) => button.setAttribute("aria-selected", `${i === index}`));
  const view = TABS[index].view();
  if (!view.element.isConnected) byId("view").replaceChildren(view.element);
  view.shown();
  /** @type {HTMLElement | null} */ (view.element.querySelector(".list"))?.focus({ preventScroll: true });
}

function switchTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const finding = data.findings[currentFinding + (event.key === "n" ? 1 : -1)];
  if (TABS[Number(event.key) - 1]) openTab(Number(event.key) - 1);
  else if ((event.key === "n" || event.key === "p") && finding) selectFinding(finding);
  else if (event.key === "/") byId("view").querySelector("input")?.focus();
  else if (event.key === "t") switchTheme();
  else return;
  event.preventDefault();
}

document.addEventListener("keydown", onKey);
byId("theme").addEventListener("click", switchTheme);
byId("tabs").append(...tabButtons);
byId("summary").textContent = [
  milliseconds(totalTime),
  count(data.misses, "cache miss", "cache misses"),
  count(data.collections, "collection"),
].join(" · ");
byId("dropped").textContent = data.dropped;
byId("dropped").hidden = !data.dropped;
if (data.findings.length) selectFinding(data.findings[0]);
else showDetails([el("h2", {}, "No findings"), el("p", {}, "Click a marked site to see its maps and its history.")]);
openTab(0);
