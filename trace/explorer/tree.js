// The transition trees. A map's first child goes on to its right, and each other starts a row:
//
//   Point {} ── + x ── + y
//            └─ + y ── + x
/* global data, el, count, placeName, VirtualList, selectMap, showInSource */
/* exported TreeView */

class TreeView {
  static COLUMN = 164;
  static NODE = 142;
  static ROW = 50;
  static MARGIN = 12;

  constructor() {
    /** @type {number | null} */
    this.map = null;
    /** @type {number[][]} */
    this.children = data.maps.map(() => []);
    this.depths = data.maps.map(() => 0);
    this.rowOf = data.maps.map(() => 0);
    /** The first map of each. @type {number[]} */
    this.rows = [];

    /** @type {number[]} */
    const roots = [];
    data.maps.forEach((map, index) => {
      (map.parent === null ? roots : this.children[map.parent]).push(index);
      if (map.parent !== null) this.depths[index] = this.depths[map.parent] + 1;
    });
    // The trees that the program has made and grown come first.
    const interest = (/** @type {number} */ root) =>
      (this.children[root].length ? 2 : 0) + (data.maps[root].origin ? 1 : 0);
    const waiting = roots.sort((a, b) => interest(b) - interest(a)).reverse();
    for (let first; (first = waiting.pop()) !== undefined; this.rows.push(first)) {
      for (const map of this.chainFrom(first)) {
        this.rowOf[map] = this.rows.length;
        for (const child of this.children[map].slice(1).reverse()) waiting.push(child);
      }
    }

    this.list = new VirtualList({ class: "tree", "aria-label": "Transition trees" }, TreeView.ROW, (row) =>
      this.makeRow(row),
    );
    this.list.element.addEventListener("keydown", (event) => this.onKey(event));
    const caption = `${count(data.maps.length, "map")}, each with the line that first made it. A tree holds the shapes of one prototype.`;
    this.element = el("div", { class: "pane" }, el("div", { class: "toolbar faint" }, caption), this.list.element);
  }

  /** @param {number} first */
  chainFrom(first) {
    const chain = [];
    for (let map = first; map !== undefined; map = this.children[map][0]) chain.push(map);
    return chain;
  }

  shown() {
    this.list.reset(this.rows.length);
    if (this.map === null) return;
    this.list.reveal(this.rowOf[this.map]);
    this.list.content.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {number} map */
  left(map) {
    return TreeView.MARGIN + this.depths[map] * TreeView.COLUMN;
  }

  /** As an SVG path: the edges to the row's maps, and those that pass on to later rows. @param {number} row */
  edgesOf(row) {
    const { COLUMN, NODE, ROW } = TreeView;
    const middle = ROW / 2;
    const trunk = (/** @type {number} */ map) => this.left(map) + (NODE + COLUMN) / 2;
    const goesOn = (/** @type {number} */ map) => this.rowOf[this.children[map].at(-1) ?? map] > row;
    const first = this.rows[row];
    const parent = data.maps[first].parent;
    let path = parent === null ? "" : `M${trunk(parent)} 0V${middle - 6}q0 6 6 6H${this.left(first)}`;
    for (let above = parent; above !== null; above = data.maps[above].parent) {
      if (goesOn(above)) path += `M${trunk(above)} 0V${ROW}`;
    }
    for (const map of this.chainFrom(first)) {
      if (this.children[map].length) path += `M${this.left(map) + NODE} ${middle}h${COLUMN - NODE}`;
      if (goesOn(map)) path += `M${trunk(map)} ${middle}V${ROW}`;
    }
    return path;
  }

  /** @param {number} row */
  makeRow(row) {
    const namespace = "http://www.w3.org/2000/svg";
    const drawing = document.createElementNS(namespace, "svg");
    drawing.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", this.edgesOf(row));
    const nodes = this.chainFrom(this.rows[row]).map((index) => {
      const map = data.maps[index];
      const style = `left: ${this.left(index)}px; width: ${TreeView.NODE}px`;
      const attributes = { role: "button", class: `node kind-${map.kind}`, style, title: `#${map.id} ${map.label}` };
      const node = el(
        "div",
        { ...attributes, click: () => this.choose(index) },
        el("code", {}, map.label),
        el("small", {}, placeName(map.origin)),
      );
      if (index === this.map) node.setAttribute("aria-current", "true");
      return node;
    });
    return el("div", {}, drawing, ...nodes);
  }

  /** @param {number} map */
  choose(map) {
    selectMap(map);
    this.shown();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const from = this.map ?? this.rows[0];
    if (from === undefined) return;
    const { origin, parent } = data.maps[from];
    if (event.key === "Enter" && origin) return showInSource(origin);
    const row = this.list.rowAfterKey(event.key, this.map === null ? -1 : this.rowOf[from]);
    let next = row === undefined ? null : this.rows[row];
    if (event.key === "ArrowLeft") next = parent ?? from;
    if (event.key === "ArrowRight") next = this.children[from][0] ?? from;
    if (next === null) return;
    event.preventDefault();
    this.choose(next);
  }
}
