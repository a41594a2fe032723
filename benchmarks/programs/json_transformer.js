// A service that takes orders as JSON text, checks them against a schema, renames and reshapes
// them, sums them up, and answers with JSON and with a patch against its last answer.

let seed = 47;
function random(limit) {
  seed ^= seed << 13;
  seed ^= seed >>> 17;
  seed ^= seed << 5;
  return (seed >>> 0) % limit;
}

const pick = (choices) => choices[random(choices.length)];

// Tools for any JSON.

const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const typeOf = (value) => (value === null ? "null" : Array.isArray(value) ? "array" : typeof value);

const mapValues = (record, change) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));

function renameKeys(value, rename) {
  if (Array.isArray(value)) return value.map((item) => renameKeys(item, rename));
  if (!isRecord(value)) return value;
  const renamed = {};
  for (const key of Object.keys(value)) renamed[rename(key)] = renameKeys(value[key], rename);
  return renamed;
}

const camelCase = (name) =>
  name
    .split("_")
    .map((word, i) => (i === 0 ? word : word.charAt(0).toUpperCase() + word.slice(1)))
    .join("");

function getPath(value, path) {
  return path.split(".").reduce((part, step) => part?.[step], value);
}

function setPath(record, path, value) {
  const steps = path.split(".");
  const last = steps.pop();
  for (const step of steps) record = record[step] ??= {};
  record[last] = value;
}

function merge(base, changes) {
  const merged = { ...base };
  for (const [key, value] of Object.entries(changes)) {
    if (value === null) delete merged[key];
    else merged[key] = isRecord(value) && isRecord(base[key]) ? merge(base[key], value) : value;
  }
  return merged;
}

function flatten(value, prefix = "", flat = {}) {
  if (typeof value !== "object" || value === null) flat[prefix] = value;
  else for (const key in value) flatten(value[key], prefix ? `${prefix}.${key}` : key, flat);
  return flat;
}

function difference(before, after, path = "") {
  if (!isRecord(before) || !isRecord(after)) {
    return JSON.stringify(before) === JSON.stringify(after) ? [] : [{ op: "replace", path, value: after }];
  }
  return [...new Set([...Object.keys(before), ...Object.keys(after)])].flatMap((key) => {
    if (!Object.hasOwn(after, key)) return { op: "remove", path: `${path}/${key}` };
    if (!Object.hasOwn(before, key)) return { op: "add", path: `${path}/${key}`, value: after[key] };
    return difference(before[key], after[key], `${path}/${key}`);
  });
}

function groupBy(items, keyOf) {
  return items.reduce((groups, item) => {
    (groups[keyOf(item)] ||= []).push(item);
    return groups;
  }, {});
}

// Checking.

class ValidationError extends Error {
  constructor(path, problem) {
    super(`${path.join(".")} ${problem}`);
    this.name = "ValidationError";
    this.problem = problem;
  }
}

function validate(value, schema, path = []) {
  const { type, required = [], properties = {}, items, oneOf, minimum } = schema;
  if (![type].flat().includes(typeOf(value))) throw new ValidationError(path, `is not a ${type}`);
  if (oneOf && !oneOf.includes(value)) throw new ValidationError(path, "is not a known choice");
  if (minimum !== undefined && value < minimum) throw new ValidationError(path, "is too small");
  for (const key of required) if (!(key in value)) throw new ValidationError([...path, key], "is missing");
  for (const key in properties) if (value[key] !== undefined) validate(value[key], properties[key], [...path, key]);
  if (items) value.forEach((item, i) => validate(item, items, path.concat(i)));
}

const STATES = ["placed", "paid", "shipped", "returned"];

const ORDER_SCHEMA = {
  type: "object",
  required: ["order_id", "customer", "line_items"],
  properties: {
    order_id: { type: "string" },
    order_state: { type: "string", oneOf: STATES },
    gift_note: { type: ["string", "null"] },
    customer: {
      type: "object",
      required: ["last_name"],
      properties: { home_address: { type: "object", required: ["country_code"] } },
    },
    line_items: {
      type: "array",
      items: {
        type: "object",
        required: ["product_code", "unit_price"],
        properties: { unit_price: { type: "string" }, item_count: { type: "number", minimum: 1 } },
      },
    },
  },
};

// Reshaping.

const DEFAULTS = { orderState: "placed", shipping: { method: "post", insured: false }, customer: { tier: "basic" } };

const lineTotal = ({ unitPrice, itemCount = 1, discount }) =>
  parseFloat(unitPrice) * itemCount * (1 - (discount?.percentOff ?? 0) / 100);

const INVOICE = {
  id: "orderId",
  state: "orderState",
  "buyer.name": ({ customer }) => [customer.firstName, customer.lastName].filter(Boolean).join(" "),
  "buyer.tier": "customer.tier",
  "delivery.country": "customer.homeAddress.countryCode",
  "delivery.method": "shipping.method",
  "delivery.note": "giftNote",
  day: ({ placedAt }) => placedAt.slice(0, placedAt.indexOf("T")),
  lines: ({ lineItems }) => lineItems.map(({ productCode, ...line }) => ({ code: productCode, total: lineTotal(line) })),
  total: ({ lineItems }) => Number(lineItems.reduce((sum, line) => sum + lineTotal(line), 0).toFixed(2)),
};

function reshape(source, template) {
  const target = {};
  for (const [path, rule] of Object.entries(template)) {
    const value = typeof rule === "function" ? rule(source) : getPath(source, rule);
    if (value !== undefined) setPath(target, path, value);
  }
  return target;
}

function summarize(invoices) {
  const totalOf = (some) => Math.round(some.reduce((sum, { total }) => sum + total, 0));
  const lines = invoices.flatMap((invoice) => invoice.lines);
  return {
    countries: mapValues(
      groupBy(invoices, (invoice) => invoice.delivery.country),
      (group) => mapValues(groupBy(group, ({ state }) => state), totalOf),
    ),
    bestSellers: Object.entries(mapValues(groupBy(lines, ({ code }) => code), totalOf))
      .sort(([a, x], [b, y]) => y - x || (a < b ? -1 : 1))
      .slice(0, 5),
  };
}

function toTable(records) {
  const rows = records.map((record) => flatten(record));
  const columns = [...new Set(rows.flatMap(Object.keys))].sort();
  return [columns, ...rows.map((row) => columns.map((column) => JSON.stringify(row[column] ?? "")))].join("\n");
}

let lastSummary = {};

function handle(request) {
  const rejected = [];
  const invoices = [];
  for (const order of JSON.parse(request).orders) {
    try {
      validate(order, ORDER_SCHEMA);
      invoices.push(reshape(merge(DEFAULTS, renameKeys(order, camelCase)), INVOICE));
    } catch (error) {
      if (!(error instanceof ValidationError)) throw error;
      rejected.push({ id: order.order_id, reason: error.message });
    }
  }
  const summary = summarize(invoices);
  const patch = difference(lastSummary, summary);
  lastSummary = JSON.parse(JSON.stringify(summary));
  return JSON.stringify({ invoices, rejected, patch, table: toTable(invoices.slice(0, 10)) }, null, 2);
}

// The client.

const twoDigits = (number) => String(number).padStart(2, "0");

function inventLine() {
  const line = { product_code: `${pick(["BK", "TY", "GR"])}-${100 + random(40)}`, unit_price: `${random(90)}.99` };
  if (random(3) > 0) line.item_count = random(60) === 0 ? 0 : 1 + random(4);
  if (random(5) === 0) line.discount = { percent_off: 5 * (1 + random(5)), coupon_code: pick(["SPRING", "LOYAL"]) };
  return line;
}

function inventOrder(number) {
  return {
    order_id: `A${number.toString(36).toUpperCase()}`,
    placed_at: `2020-${twoDigits(1 + random(12))}-${twoDigits(1 + random(28))}T${twoDigits(random(24))}:00:00Z`,
    ...(random(4) > 0 && { order_state: random(40) === 0 ? "lost" : pick(STATES) }),
    customer: {
      first_name: random(8) === 0 ? undefined : `First${random(50)}`,
      last_name: `Last${random(500)}`,
      home_address: { street_line: `${random(200)} High Street`, country_code: pick(["DE", "FR", "JP", "BR", "KE"]) },
      ...(random(6) === 0 && { tier: "gold" }),
    },
    gift_note: pick([null, null, 'With "love"', "À bientôt\n"]),
    shipping: pick([undefined, { method: "courier" }, { insured: true, pick_up_point: random(99) }]),
    line_items: Array.from({ length: 1 + random(5) }, inventLine),
  };
}

let checksum = 0;
for (let page = 0; page < 60; page++) {
  const orders = Array.from({ length: 80 }, (_, i) => inventOrder(10000 + page * 80 + i));
  const response = handle(JSON.stringify({ page, orders }));
  for (let i = 0; i < response.length; i += 13) checksum = (checksum * 31 + response.charCodeAt(i)) | 0;
}
print(checksum);
