// Plain data: trees of literals that are built, compared, copied and counted by key.

let seed = 3;
function random(limit) {
  seed ^= seed << 13;
  seed ^= seed >>> 17;
  seed ^= seed << 5;
  return (seed >>> 0) % limit;
}

const words = ["red", "green", "blue", "small", "large", "round", "flat", "old", "new", "plain"];

function element(tag, attributes, ...children) {
  return { tag, attributes, children };
}

function render(state) {
  const rows = state.items.map(({ id, label, done }) =>
    element(
      "li",
      done ? { key: id, class: "done", title: label } : { key: id, title: label },
      element("span", { class: "label" }, label),
      id === state.selected ? element("b", {}, "selected") : `#${id}`,
    ),
  );
  return element("div", { id: "list" }, element("h1", {}, state.title), element("ul", {}, ...rows));
}

function compare(before, after, path, changes) {
  if (typeof before === "string" || typeof after === "string" || before.tag !== after.tag) {
    if (before !== after) changes.push({ kind: "replace", path });
    return changes;
  }
  for (const name in after.attributes) {
    if (before.attributes[name] !== after.attributes[name]) changes.push({ kind: "set", path, name });
  }
  for (const name of Object.keys(before.attributes)) {
    if (!(name in after.attributes)) changes.push({ kind: "unset", path, name });
  }
  const shared = Math.min(before.children.length, after.children.length);
  for (let i = 0; i < shared; i++) compare(before.children[i], after.children[i], path * 31 + i, changes);
  if (before.children.length !== after.children.length) changes.push({ kind: "resize", path });
  return changes;
}

function update(state, turn) {
  const chosen = state.items[random(state.items.length)].id;
  switch (words[random(4)]) {
    case "red":
      return { ...state, selected: chosen };
    case "green":
      return { ...state, items: state.items.map((item) => (item.id === chosen ? { ...item, done: !item.done } : item)) };
    case "blue":
      return { ...state, title: words[random(10)] + " list" };
    default:
      return { ...state, items: [...state.items.slice(1), { id: turn + 100, label: words[random(10)], done: false }] };
  }
}

const items = [];
for (let id = 0; id < 40; id++) items.push({ id, label: words[id % 10], done: id % 3 === 0 });
let state = { title: "list", selected: 0, items };
let tree = render(state);
const counts = {};
for (let turn = 0; turn < 9000; turn++) {
  state = update(state, turn);
  const next = render(state);
  for (const { kind, name = "node" } of compare(tree, next, 0, [])) {
    const key = kind + ":" + name;
    counts[key] = (counts[key] || 0) + 1;
  }
  tree = next;
}
print(JSON.stringify(Object.entries(counts).sort()));
