// A to-do board drawn by components into a virtual tree, which is diffed by key and patched into a
// small document model.

let seed = 11;
function random(limit) {
  seed ^= seed << 13;
  seed ^= seed >>> 17;
  seed ^= seed << 5;
  return (seed >>> 0) % limit;
}

const pick = (choices) => choices[random(choices.length)];

// The document.

class DocumentNode {
  parent = null;

  remove() {
    if (this.parent === null) return;
    const siblings = this.parent.children;
    siblings.splice(siblings.indexOf(this), 1);
    this.parent = null;
  }
}

class TextNode extends DocumentNode {
  constructor(data) {
    super();
    this.data = data;
  }

  get html() {
    return this.data.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  }
}

class ElementNode extends DocumentNode {
  attributes = new Map();
  listeners = {};
  style = {};
  children = [];

  constructor(tag) {
    super();
    this.tag = tag;
  }

  insertBefore(child, next) {
    child.remove();
    child.parent = this;
    if (next) this.children.splice(this.children.indexOf(next), 0, child);
    else this.children.push(child);
  }

  findAll(test, found = []) {
    if (test(this)) found.push(this);
    for (const child of this.children) if (child instanceof ElementNode) child.findAll(test, found);
    return found;
  }

  get html() {
    const attributes = [...this.attributes].map(([name, value]) => ` ${name}="${value}"`).join("");
    const style = Object.entries(this.style).map(([name, value]) => `${name}:${value}`).join(";");
    const inner = this.children.map((child) => child.html).join("");
    return `<${this.tag}${attributes}${style && ` style="${style}"`}>${inner}</${this.tag}>`;
  }
}

// The library.

const TEXT = Symbol("text");
const counts = { created: 0, moved: 0, removed: 0, skipped: 0, updated: 0 };

function h(type, config, ...nested) {
  const { key = null, ...props } = config ?? {};
  const children = nested
    .flat()
    .filter((child) => child !== null && child !== false)
    .map((child) => (typeof child === "object" ? child : { type: TEXT, key: null, text: String(child) }));
  return { type, key, props, children };
}

function shallowEqual(a, b) {
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => Object.is(a[key], b[key]));
}

function memo(component) {
  return Object.assign((props) => component(props), { isPure: true });
}

function setProperty(node, name, value, old) {
  counts.updated++;
  if (name === "style") {
    for (const rule in old) if (!(value && rule in value)) delete node.style[rule];
    Object.assign(node.style, value);
  } else if (name.startsWith("on")) {
    const event = name.slice(2).toLowerCase();
    if (value) node.listeners[event] = value;
    else delete node.listeners[event];
  } else if (value === undefined || value === false) {
    node.attributes.delete(name);
  } else {
    node.attributes.set(name, value === true ? "" : `${value}`);
  }
}

function patchProperties(node, before, after) {
  for (const name in before) if (!(name in after)) setProperty(node, name, undefined, before[name]);
  for (const name in after) if (before[name] !== after[name]) setProperty(node, name, after[name], before[name]);
}

const expand = (view) => view.type({ ...view.props, children: view.children });

function mount(view) {
  if (typeof view.type === "function") {
    view.output = expand(view);
    return (view.node = mount(view.output));
  }
  counts.created++;
  if (view.type === TEXT) return (view.node = new TextNode(view.text));
  view.node = new ElementNode(view.type);
  patchProperties(view.node, {}, view.props);
  view.children.forEach((child) => view.node.insertBefore(mount(child), null));
  return view.node;
}

function patch(before, after) {
  if (before.type !== after.type) {
    before.node.parent.insertBefore(mount(after), before.node);
    before.node.remove();
  } else if (typeof after.type === "function") {
    if (after.type.isPure && shallowEqual(before.props, after.props)) {
      counts.skipped++;
      after.output = before.output;
    } else {
      after.output = expand(after);
      patch(before.output, after.output);
    }
    after.node = after.output.node;
  } else {
    after.node = before.node;
    if (after.type === TEXT) {
      if (before.text !== after.text) after.node.data = after.text;
    } else {
      patchProperties(after.node, before.props, after.props);
      patchChildren(after.node, before.children, after.children);
    }
  }
}

function patchChildren(parent, before, after) {
  const unused = new Map(before.map((child, i) => [child.key ?? `#${i}`, child]));
  after.forEach((child, i) => {
    const key = child.key ?? `#${i}`;
    if (unused.has(key)) patch(unused.get(key), child);
    else mount(child);
    unused.delete(key);
  });
  for (const { node } of unused.values()) {
    counts.removed++;
    node.remove();
  }
  after.forEach(({ node }, i) => {
    if (parent.children[i] === node) return;
    counts.moved++;
    parent.insertBefore(node, parent.children[i]);
  });
}

// The application.

const STAGES = ["backlog", "doing", "review", "done"];
const LABELS = ["bug", "feature", "docs", "R&D", "urgent"];
const VERBS = ["Mend", "Write", "Measure", "Remove", "Rename"];
const NOUNS = ["the parser", "a <table>", "the manual", "old flags", "the installer"];

const Badge = ({ label }) => h("span", { class: `badge badge-${label.toLowerCase()}` }, label);

const Button = ({ children, primary = false, ...rest }) =>
  h("button", { type: "button", ...rest, class: primary ? "primary" : "plain" }, children);

const Card = memo(({ card, selected, dispatch }) =>
  h(
    "li",
    {
      class: ["card", selected && "selected", card.points > 5 && "large"].filter(Boolean).join(" "),
      "data-id": card.id,
      style: selected ? { outline: "1px solid", opacity: 1 } : { opacity: 0.8 },
      onClick: () => dispatch({ type: "select", id: card.id }),
    },
    h("h3", null, card.title),
    card.labels.map((label) => h(Badge, { key: label, label })),
    selected ? h("input", { value: card.points, autofocus: true }) : h("small", null, card.points, " points"),
    h(Button, { primary: selected, onClick: () => dispatch({ type: "advance", id: card.id }) }, "Next"),
    h(Button, { disabled: card.points > 7, onClick: () => dispatch({ type: "grow", id: card.id }) }, "+"),
  ),
);

function Column({ stage, cards, selected, dispatch }) {
  const points = cards.reduce((sum, card) => sum + card.points, 0);
  return h(
    "section",
    { id: stage, style: { width: `${(100 / STAGES.length).toFixed(1)}%` } },
    h("h2", null, stage.toUpperCase(), ` (${points})`),
    cards.length === 0 && h("p", { class: "empty" }, "Nothing here"),
    h("ul", null, cards.map((card) => h(Card, { key: card.id, card, selected: card.id === selected, dispatch }))),
  );
}

function Board({ state: { cards, order, hidden, selected }, dispatch }) {
  const shown = cards
    .filter((card) => !card.labels.includes(hidden))
    .sort((a, b) => (a[order] < b[order] ? -1 : a[order] > b[order] ? 1 : a.id - b.id));
  const sorters = ["id", "title", "points"].map((by) =>
    h(Button, { key: by, primary: by === order, onClick: () => dispatch({ type: "sort", by }) }, `By ${by}`),
  );
  const columns = STAGES.map((stage) =>
    h(Column, { key: stage, stage, cards: shown.filter((card) => card.stage === stage), selected, dispatch }),
  );
  const hide = h(Button, { onClick: () => dispatch({ type: "hide", label: pick(LABELS) }) }, "Filter");
  return h("main", null, h("nav", null, sorters, hide), columns);
}

let nextId = 1;
const newCard = () => ({
  id: nextId++,
  title: `${pick(VERBS)} ${pick(NOUNS)}`,
  stage: STAGES[0],
  points: 1 + random(8),
  labels: LABELS.filter(() => random(4) === 0),
});

function reduce(state, action) {
  const change = (edit) => ({ ...state, cards: state.cards.map((card) => (card.id === action.id ? edit(card) : card)) });
  switch (action.type) {
    case "select":
      return { ...state, selected: action.id };
    case "sort":
      return { ...state, order: action.by };
    case "hide":
      return { ...state, hidden: action.label };
    case "grow":
      return change((card) => ({ ...card, points: card.points + 1 }));
    default:
      return change((card) => {
        const stage = STAGES[STAGES.indexOf(card.stage) + 1];
        return stage ? { ...card, stage } : newCard();
      });
  }
}

const body = new ElementNode("body");
let state = { cards: Array.from({ length: 60 }, newCard), order: "id", hidden: null, selected: 0 };
let tree = h(Board, { state, dispatch });
body.insertBefore(mount(tree), null);

function dispatch(action) {
  state = reduce(state, action);
  const next = h(Board, { state, dispatch });
  patch(tree, next);
  tree = next;
}

let checksum = 0;
for (let turn = 1; turn <= 1500; turn++) {
  pick(body.findAll((node) => "click" in node.listeners && !node.attributes.has("disabled"))).listeners.click();
  if (turn % 25 !== 0) continue;
  const html = body.html;
  for (let i = 0; i < html.length; i += 7) checksum = (checksum * 31 + html.charCodeAt(i)) | 0;
}
print(checksum, JSON.stringify(counts));
