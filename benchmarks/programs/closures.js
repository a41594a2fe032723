// Parser combinators, an expression compiled to closures, and array pipelines.

const failure = { ok: false, value: null, next: 0 };
const success = (value, next) => ({ ok: true, value, next });

const satisfy = (accepts) => (text, at) =>
  at < text.length && accepts(text[at]) ? success(text[at], at + 1) : failure;
const literal = (wanted) => satisfy((unit) => unit === wanted);
const lazy = (make) => (text, at) => make()(text, at);
const map = (parser, change) => (text, at) => {
  const result = parser(text, at);
  return result.ok ? success(change(result.value), result.next) : result;
};
const either =
  (...parsers) =>
  (text, at) => {
    for (const parser of parsers) {
      const result = parser(text, at);
      if (result.ok) return result;
    }
    return failure;
  };
const sequence =
  (...parsers) =>
  (text, at) => {
    const values = [];
    for (const parser of parsers) {
      const { ok, value, next } = parser(text, at);
      if (!ok) return failure;
      values.push(value);
      at = next;
    }
    return success(values, at);
  };
const many = (parser) => (text, at) => {
  const values = [];
  for (let result = parser(text, at); result.ok; result = parser(text, at)) {
    values.push(result.value);
    at = result.next;
  }
  return success(values, at);
};

const operators = {
  "+": (left, right) => (x) => (left(x) + right(x)) % 65521,
  "-": (left, right) => (x) => left(x) - right(x),
  "*": (left, right) => (x) => (left(x) * right(x)) % 32749,
};
const chain = (operand, ...signs) =>
  map(sequence(operand, many(sequence(either(...signs.map(literal)), operand))), ([first, rest]) =>
    rest.reduce((left, [sign, right]) => operators[sign](left, right), first),
  );
const digit = satisfy((unit) => unit >= "0" && unit <= "9");
const number = map(sequence(digit, many(digit)), ([first, rest]) => {
  const value = Number(first + rest.join(""));
  return () => value;
});
const variable = map(literal("x"), () => (x) => x);
const group = map(sequence(literal("("), lazy(() => sum), literal(")")), (parts) => parts[1]);
const sum = chain(chain(either(number, variable, group), "*"), "+", "-");

function makeRandom(seed) {
  return (limit) => {
    seed = (seed * 16807) % 2147483647;
    return seed % limit;
  };
}
const random = makeRandom(11);
function write(depth) {
  if (depth === 0) return random(3) === 0 ? "x" : `${random(500)}`;
  const text = write(depth - 1) + "+-*"[random(3)] + write(depth - 1);
  return random(2) === 0 ? `(${text})` : text;
}

function counter() {
  let count = 0;
  return { add: (amount = 1) => (count += amount), read: () => count };
}

const total = counter();
const inputs = Array.from({ length: 60 }, (_, i) => i * 3);
for (let round = 0; round < 3000; round++) {
  const evaluate = sum(write(5), 0).value;
  inputs
    .map(evaluate)
    .filter((value) => value % 2 === 0)
    .sort((a, b) => a - b)
    .forEach((value, place) => (place < 5 ? total.add(value) : total.add()));
}
print(total.read());
