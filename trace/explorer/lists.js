// Lists that make elements only for the rows in sight, so that their length does not matter.
/* global el, count */
/* exported VirtualList, sortableTable */

class VirtualList {
  /** Rows beyond each edge, so that scrolling shows no gap. */
  static MARGIN = 8;

  /**
   * @param {Record<string, string>} attributes
   * @param {number} rowHeight
   * @param {(index: number) => HTMLElement} makeRow
   */
  constructor(attributes, rowHeight, makeRow) {
    this.rowHeight = rowHeight;
    this.makeRow = makeRow;
    this.length = 0;
    /** @type {Map<number, HTMLElement>} */
    this.rows = new Map();
    this.content = el("div", { class: "rows" });
    this.element = el("div", { ...attributes, tabindex: "0", scroll: () => this.fill() }, this.content);
    this.element.classList.add("list");
    new ResizeObserver(() => this.fill()).observe(this.element);
  }

  /** Makes the rows anew. @param {number} length */
  reset(length = this.length) {
    this.length = length;
    this.content.style.height = `${length * this.rowHeight}px`;
    this.content.replaceChildren();
    this.rows.clear();
    this.fill();
  }

  get rowsInSight() {
    return Math.floor(this.element.clientHeight / this.rowHeight);
  }

  fill() {
    const top = Math.floor(this.element.scrollTop / this.rowHeight);
    const first = Math.max(0, top - VirtualList.MARGIN);
    const end = Math.min(this.length, top + this.rowsInSight + VirtualList.MARGIN);
    for (const [index, row] of this.rows) {
      if (index >= first && index < end) continue;
      row.remove();
      this.rows.delete(index);
    }
    // Backwards, so that each goes in before the next, and the document stays in reading order.
    for (let index = end - 1; index >= first; --index) {
      if (this.rows.has(index)) continue;
      const row = this.makeRow(index);
      row.style.top = `${index * this.rowHeight}px`;
      row.style.height = `${this.rowHeight}px`;
      this.rows.set(index, this.content.insertBefore(row, this.rows.get(index + 1) ?? null));
    }
  }

  /** Scrolls to a row, if it is out of sight, and makes the rows anew. @param {number} index */
  reveal(index) {
    const offset = index * this.rowHeight - this.element.scrollTop;
    const room = this.element.clientHeight - this.rowHeight;
    if (offset < -this.rowHeight || offset > room + this.rowHeight) this.element.scrollTop += offset - room / 3;
    else this.element.scrollTop += Math.min(offset, 0) + Math.max(offset - room, 0);
    this.reset();
  }

  /** The row that a key leads to, if it is one that moves. @param {string} key @param {number} from */
  rowAfterKey(key, from) {
    const page = this.rowsInSight;
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity };
    const step = new Map(Object.entries(steps)).get(key);
    return step && this.length ? Math.max(0, Math.min(this.length - 1, from + step)) : undefined;
  }
}

/**
 * @template Row
 * @param {object} table
 * @param {string} table.name Of its rows.
 * @param {Row[]} table.rows
 * @param {Column<Row>[]} table.columns It starts sorted by the first.
 * @param {(row: Row) => void} table.select
 * @param {(row: Row) => void} table.open
 * @param {number} [table.rowHeight]
 * @returns {View}
 */
function sortableTable({ name, rows, columns, select, open, rowHeight = 28 }) {
  let shown = rows;
  let sorter = columns[0];
  let direction = 1;
  /** @type {Row | undefined} */
  let selected;
  const isNumber = (/** @type {Column<Row>} */ column) => rows.length > 0 && typeof column.value(rows[0]) === "number";
  const align = (/** @type {Column<Row>} */ column) => (isNumber(column) && !column.left ? "number" : "");

  const list = new VirtualList({ role: "rowgroup", "aria-label": name }, rowHeight, (index) => {
    const row = shown[index];
    const cells = columns.map((column) =>
      el(
        "div",
        { role: "gridcell", class: align(column) },
        column.cell?.(row) ?? column.value(row).toLocaleString("en"),
      ),
    );
    const click = () => choose(row);
    return el(
      "div",
      { role: "row", "aria-selected": `${row === selected}`, click, dblclick: () => open(row) },
      ...cells,
    );
  });

  /** @param {Row} row */
  function choose(row) {
    selected = row;
    for (const [index, element] of list.rows) element.setAttribute("aria-selected", `${shown[index] === row}`);
    select(row);
  }

  const filter = el("input", {
    type: "search",
    placeholder: `Filter ${name}`,
    "aria-label": `Filter ${name}`,
    input: update,
  });
  const tally = el("span", { class: "faint" });
  const headers = columns.map((column) => {
    const click = () => {
      direction = column === sorter ? -direction : 1;
      sorter = column;
      update();
    };
    return el(
      "div",
      { role: "columnheader", class: align(column) },
      el("button", { type: "button", click }, column.title),
    );
  });

  /** The text of each row, once a filter has needed it. @type {Map<Row, string>} */
  const texts = new Map();
  /** @param {Row} row */
  function textOf(row) {
    const cellText = (/** @type {Column<Row>} */ column) => {
      const cell = (column.left && column.cell?.(row)) || column.value(row);
      return cell instanceof Node ? cell.textContent : cell;
    };
    if (!texts.has(row)) texts.set(row, columns.map(cellText).join("\n").toLowerCase());
    return texts.get(row) ?? "";
  }

  function update() {
    const wanted = filter.value.toLowerCase();
    const sign = isNumber(sorter) ? -direction : direction;
    shown = rows
      .filter((row) => !wanted || textOf(row).includes(wanted))
      .map((row) => ({ row, value: sorter.value(row) }))
      .sort((a, b) => sign * (Number(a.value > b.value) - Number(a.value < b.value)))
      .map(({ row }) => row);
    const order = (sorter.left ? direction : sign) > 0 ? "ascending" : "descending";
    headers.forEach((header, i) => header.setAttribute("aria-sort", columns[i] === sorter ? order : "none"));
    tally.textContent = rows.length ? count(shown.length, "row") : `No ${name}`;
    list.reset(shown.length);
  }

  list.element.addEventListener("keydown", (event) => {
    if (event.target !== list.element) return;
    if (event.key === "Enter" && selected) return open(selected);
    const index = list.rowAfterKey(event.key, selected ? shown.indexOf(selected) : -1);
    if (index === undefined) return;
    event.preventDefault();
    choose(shown[index]);
    list.reveal(index);
  });

  update();
  const style = `--columns: ${columns.map((column) => column.width).join(" ")}`;
  const grid = el("div", { role: "grid", style }, el("div", { role: "row" }, ...headers), list.element);
  return {
    element: el("div", { class: "pane" }, el("div", { class: "toolbar" }, filter, tally), grid),
    shown: () => list.reveal(selected ? Math.max(0, shown.indexOf(selected)) : 0),
  };
}
