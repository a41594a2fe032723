// Where the time went: a flame graph, and tables by function and by line.
/* global data, el, sum, count, groupBy, lineText, milliseconds, placeLink, placeName, placeOrder, share, shareBar,
   sortableTable, selectPlace, showInSource */
/* exported profileView */

/** Callers stand above what they call. A click widens a call, and one on a caller goes back. */
function flameGraph() {
  const ROW = 20;
  const THINNEST = 0.002;
  const totals = data.calls.map((call) => call.self);
  for (let index = totals.length - 1; index >= 0; --index) {
    const { caller } = data.calls[index];
    if (caller !== null) totals[caller] += totals[index];
  }
  const callees = groupBy([...totals.keys()], (index) => [data.calls[index].caller]);
  const graph = el("div", { class: "flames", role: "group", "aria-label": "Flame graph" });

  /** @param {number | null} index @param {number} depth @param {number} left @param {number} width */
  function addBox(index, depth, left, width) {
    const callee = index === null ? null : data.functions[data.calls[index].callee];
    const name = callee?.name ?? "all";
    const title = index === null ? name : `${name} (${placeName(callee?.place ?? null)}), ${share(totals[index])}`;
    const hue = index === null ? 0 : (data.calls[index].callee * 37) % 45;
    const style = `top: ${depth * ROW}px; left: ${100 * left}%; width: ${100 * width}%; --hue: ${10 + hue}`;
    const click = () => {
      draw(index)?.focus();
      if (callee?.place) selectPlace(callee.place);
    };
    return graph.appendChild(el("button", { type: "button", title, style, click }, name));
  }

  /** @param {number | null} index @param {number} depth @param {number} left @param {number} whole */
  function addCallees(index, depth, left, whole) {
    for (const callee of (callees.get(index) ?? []).toSorted((a, b) => totals[b] - totals[a])) {
      const width = totals[callee] / whole;
      if (width < THINNEST) return;
      addBox(callee, depth, left, width);
      addCallees(callee, depth + 1, left, whole);
      left += width;
    }
  }

  /** @param {number | null} widest */
  function draw(widest) {
    graph.replaceChildren();
    const path = [];
    for (let index = widest; index !== null; index = data.calls[index].caller) path.unshift(index);
    const boxes = [null, ...path].map((index, depth) => addBox(index, depth, 0, 1));
    const whole = widest === null ? sum((callees.get(null) ?? []).map((index) => totals[index])) : totals[widest];
    addCallees(widest, boxes.length, 0, whole);
    return boxes.at(-1);
  }

  draw(null);
  return graph;
}

/**
 * @template {{ place: Place | null, self: Times }} Row
 * @param {string} name
 * @param {Row[]} rows
 * @param {Column<Row>[]} columns
 */
function timeTable(name, rows, columns) {
  const longest = rows.reduce((time, row) => Math.max(time, sum(row.self)), 0);
  return sortableTable({
    name,
    rows,
    columns: [
      { title: "Self", width: "80px", value: (row) => sum(row.self), cell: (row) => shareBar(sum(row.self), longest) },
      { title: "Misses", width: "76px", value: (row) => row.self[1], cell: (row) => share(row.self[1]) },
      { title: "GC", width: "64px", value: (row) => row.self[2], cell: (row) => share(row.self[2]) },
      ...columns,
      {
        title: "Place",
        width: "150px",
        left: true,
        value: (row) => placeOrder(row.place),
        cell: (row) => placeLink(row.place),
      },
    ],
    select: (row) => row.place && selectPlace(row.place),
    open: (row) => row.place && showInSource(row.place),
  });
}

/** @returns {View} */
function profileView() {
  const tables = [
    timeTable(
      "functions",
      data.functions.filter((row) => row.total > 0),
      [
        { title: "Total", width: "70px", value: (row) => row.total, cell: (row) => share(row.total) },
        { title: "Function", width: "1fr", value: (row) => row.name, cell: (row) => el("code", {}, row.name) },
      ],
    ),
    timeTable("lines", data.lines, [
      { title: "Line", width: "1fr", value: (row) => lineText(row.place).trim().slice(0, 200) },
    ]),
  ];
  const parts = ["program", "cache misses", "collection", "recording"].map(
    (name, i) => `${name} ${share(data.times[i])}`,
  );
  const caption = `${milliseconds(sum(data.times))} in ${count(data.samples, "sample")}: ${parts.join(" · ")}`;
  return {
    element: el(
      "div",
      { class: "pane" },
      el("div", { class: "toolbar" }, caption),
      flameGraph(),
      ...tables.map((table) => table.element),
    ),
    shown: () => tables.forEach((table) => table.shown()),
  };
}
