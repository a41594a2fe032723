// The source, with each site marked by the worst state that it reached.
/* global data, el, sum, groupBy, lineKey, placeKey, placeOrder, shareBar, shapeCount, sitesAt, sitesByPlace,
   worstOf, VirtualList, selectPlace, selectFinding */
/* exported SourceView */

class SourceView {
  constructor() {
    this.source = 1;
    /** @type {Place | null} */
    this.place = null;
    /** Of the sites, in reading order. */
    this.places = [...sitesByPlace.values()].map(([site]) => site.place).sort((a, b) => placeOrder(b) - placeOrder(a));
    this.placesByLine = groupBy(this.places, (place) => [lineKey(place)]);
    this.findingsByLine = groupBy(data.findings, (finding) => finding.places.map(lineKey));
    this.times = new Map(data.lines.map((line) => [lineKey(line.place), sum(line.self)]));
    this.longestTime = data.lines.reduce((longest, line) => Math.max(longest, sum(line.self)), 0);

    this.list = new VirtualList({ class: "source", "aria-label": "Source" }, 22, (index) => this.makeLine(index + 1));
    this.list.element.addEventListener("keydown", (event) => this.onKey(event));
    this.chooser = el("select", { "aria-label": "File", change: () => this.open(this.chooser.selectedIndex + 1) });
    for (const source of data.sources) this.chooser.append(el("option", {}, source.name));
    const legend = el(
      "span",
      { class: "legend" },
      el("span", { class: "site monomorphic" }, "one shape"),
      el("span", { class: "site polymorphic", "data-shapes": "2–4" }, "polymorphic"),
      el("span", { class: "site megamorphic", "data-shapes": "5+" }, "megamorphic"),
      el("span", {}, el("span", { class: "flag" }, "⚑"), " finding"),
    );
    this.element = el(
      "div",
      { class: "pane" },
      el("div", { class: "toolbar" }, this.chooser, legend),
      this.list.element,
    );
  }

  shown() {
    this.open(this.place?.source ?? this.source);
    if (!this.place) return;
    this.list.reveal(this.place.line - 1);
    this.list.content.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {number} source */
  open(source) {
    this.source = source;
    this.chooser.selectedIndex = source - 1;
    const lines = data.sources[source - 1]?.lines ?? [];
    this.list.reset(lines.length);
    if (!lines.length)
      this.list.content.append(el("p", { class: "empty" }, "The recorder was given no text for this source."));
  }

  /** @param {number} line */
  makeLine(line) {
    const key = lineKey({ source: this.source, line, column: 0 });
    const time = this.times.get(key);
    const finding = this.findingsByLine.get(key)?.[0];
    const flag =
      finding && el("button", { title: finding.title, tabindex: "-1", click: () => selectFinding(finding) }, "⚑");
    return el(
      "div",
      { class: this.place && lineKey(this.place) === key ? "line current" : "line" },
      el("span", { class: "time" }, time ? shareBar(time, this.longestTime) : null),
      el("span", { class: "flag" }, flag ?? null),
      el("span", { class: "line-number" }, `${line}`),
      this.markSites(data.sources[this.source - 1].lines[line - 1], this.placesByLine.get(key) ?? []),
    );
  }

  /** A mark covers the name at its place, or else one character. @param {string} text @param {Place[]} places */
  markSites(text, places) {
    if (!places.length) return el("code", {}, text);
    const code = el("code");
    const characters = [...text];
    const isInName = (/** @type {number} */ at) => /[\p{ID_Continue}$]/u.test(characters[at] ?? "");
    let done = 0;
    for (const place of places) {
      const begin = place.column - 1;
      if (begin < done) continue;
      let end = begin + 1;
      while (isInName(begin) && isInName(end)) ++end;
      code.append(characters.slice(done, begin).join(""), this.makeMark(characters.slice(begin, end).join(""), place));
      done = end;
    }
    code.append(characters.slice(done).join(""));
    return code;
  }

  /** @param {string} text @param {Place} place */
  makeMark(text, place) {
    const site = worstOf(sitesAt(place));
    const attributes = { role: "button", class: `site ${site.worst}`, title: `${site.access}, ${site.worst}` };
    const mark = el("span", { ...attributes, "data-shapes": shapeCount(site), click: () => this.choose(place) }, text);
    if (placeKey(place) === placeKey(this.place)) mark.setAttribute("aria-current", "true");
    return mark;
  }

  /** @param {Place} place */
  choose(place) {
    selectPlace(place);
    this.shown();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const here = placeOrder(this.place ?? { source: this.source, line: 0, column: 0 });
    let next;
    if (event.key === "ArrowRight") next = this.places.find((place) => placeOrder(place) < here);
    if (event.key === "ArrowLeft") next = this.places.findLast((place) => placeOrder(place) > here);
    if (!next) return;
    event.preventDefault();
    this.choose(next);
  }
}
