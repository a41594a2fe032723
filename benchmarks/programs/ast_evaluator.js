// A small language, parsed into a tree of thirty classes of node that evaluate themselves.

class Scope {
  constructor(parent = null) {
    this.parent = parent;
    this.variables = new Map();
  }

  owner(name) {
    for (let scope = this; scope !== null; scope = scope.parent) if (scope.variables.has(name)) return scope;
    throw new ReferenceError(`${name} is not defined`);
  }

  get(name) {
    return this.owner(name).variables.get(name);
  }

  set(name, value) {
    this.owner(name).variables.set(name, value);
  }

  define(name, value) {
    this.variables.set(name, value);
  }
}

// A statement gives one of these to leave its loop or its function, and otherwise nothing.
const BREAK = { kind: "break" };
const CONTINUE = { kind: "continue" };
const returning = (value) => ({ kind: "return", value });

class Raised extends Error {
  constructor(value, line) {
    super(`uncaught ${value} on line ${line}`);
    this.value = value;
  }
}

class Node {
  constructor(fields) {
    Object.assign(this, fields);
  }

  at({ line }) {
    this.line = line;
    return this;
  }
}

class Literal extends Node {
  evaluate() {
    return this.value;
  }
}

class ListLiteral extends Node {
  evaluate(scope) {
    return this.items.map((item) => item.evaluate(scope));
  }
}

class RecordLiteral extends Node {
  evaluate(scope) {
    return Object.fromEntries(this.fields.map(([name, value]) => [name, value.evaluate(scope)]));
  }
}

class Variable extends Node {
  evaluate(scope) {
    return scope.get(this.name);
  }
  assign(scope, value) {
    scope.set(this.name, value);
  }
}

class Field extends Node {
  evaluate(scope) {
    return this.record.evaluate(scope)[this.name] ?? null;
  }
  assign(scope, value) {
    this.record.evaluate(scope)[this.name] = value;
  }
}

class Index extends Node {
  evaluate(scope) {
    return this.list.evaluate(scope)[this.index.evaluate(scope)] ?? null;
  }
  assign(scope, value) {
    this.list.evaluate(scope)[this.index.evaluate(scope)] = value;
  }
}

class Binary extends Node {
  evaluate(scope) {
    return this.apply(this.left.evaluate(scope), this.right.evaluate(scope));
  }
}

class Add extends Binary {
  apply(a, b) {
    return Array.isArray(a) ? [...a, ...b] : a + b;
  }
}

class Subtract extends Binary {
  apply(a, b) {
    return a - b;
  }
}

class Multiply extends Binary {
  apply(a, b) {
    return a * b;
  }
}

class Divide extends Binary {
  apply(a, b) {
    if (b === 0) throw new Raised("division by zero", this.line);
    return a / b;
  }
}

class Remainder extends Binary {
  apply(a, b) {
    return a % b;
  }
}

class Less extends Binary {
  apply(a, b) {
    return a < b;
  }
}

class Equal extends Binary {
  apply(a, b) {
    return a === b;
  }
}

class And extends Node {
  evaluate(scope) {
    return this.left.evaluate(scope) && this.right.evaluate(scope);
  }
}

class Or extends Node {
  evaluate(scope) {
    return this.left.evaluate(scope) || this.right.evaluate(scope);
  }
}

class Not extends Node {
  evaluate(scope) {
    return !this.operand.evaluate(scope);
  }
}

class Negate extends Node {
  evaluate(scope) {
    return -this.operand.evaluate(scope);
  }
}

class Lambda extends Node {
  evaluate(scope) {
    return (...values) => {
      const inner = new Scope(scope);
      this.parameters.forEach((name, i) => inner.define(name, values[i]));
      return this.body.execute(inner)?.value ?? null;
    };
  }
}

class Call extends Node {
  evaluate(scope) {
    const callee = this.callee.evaluate(scope);
    if (typeof callee !== "function") throw new Raised("not a function", this.line);
    return callee(...this.operands.map((operand) => operand.evaluate(scope)));
  }
}

class Effect extends Node {
  execute(scope) {
    this.expression.evaluate(scope);
  }
}

class Let extends Node {
  execute(scope) {
    scope.define(this.name, this.value.evaluate(scope));
  }
}

class Assign extends Node {
  execute(scope) {
    this.target.assign(scope, this.value.evaluate(scope));
  }
}

class Block extends Node {
  execute(outer) {
    const scope = this.declares ? new Scope(outer) : outer;
    for (const statement of this.statements) {
      const exit = statement.execute(scope);
      if (exit) return exit;
    }
  }
}

class If extends Node {
  execute(scope) {
    return this.condition.evaluate(scope) ? this.then.execute(scope) : this.otherwise?.execute(scope);
  }
}

class While extends Node {
  execute(scope) {
    while (this.condition.evaluate(scope)) {
      const exit = this.body.execute(scope);
      if (exit === BREAK) break;
      if (exit && exit !== CONTINUE) return exit;
    }
  }
}

class For extends Node {
  execute(outer) {
    for (const item of this.list.evaluate(outer)) {
      const scope = new Scope(outer);
      scope.define(this.name, item);
      const exit = this.body.execute(scope);
      if (exit === BREAK) break;
      if (exit && exit !== CONTINUE) return exit;
    }
  }
}

class Jump extends Node {
  execute() {
    return this.exit;
  }
}

class Return extends Node {
  execute(scope) {
    return returning(this.value.evaluate(scope));
  }
}

class Raise extends Node {
  execute(scope) {
    throw new Raised(this.value.evaluate(scope), this.line);
  }
}

class Try extends Node {
  execute(outer) {
    try {
      return this.body.execute(outer);
    } catch (error) {
      if (!(error instanceof Raised)) throw error;
      const scope = new Scope(outer);
      scope.define(this.name, error.value);
      return this.handler.execute(scope);
    }
  }
}

const isDigit = (letter) => letter >= "0" && letter <= "9";
const isLetter = (letter) => (letter >= "a" && letter <= "z") || letter === "_";

function tokenize(source) {
  const tokens = [];
  for (let i = 0, line = 1; i < source.length; ) {
    const start = i;
    const letter = source[i++];
    if (letter === "\n") {
      line++;
    } else if (isDigit(letter)) {
      while (isDigit(source[i])) i++;
      tokens.push({ type: "literal", value: Number(source.slice(start, i)), line });
    } else if (letter === "'") {
      i = source.indexOf("'", i) + 1;
      tokens.push({ type: "literal", value: source.slice(start + 1, i - 1), line });
    } else if (letter !== " ") {
      if (isLetter(letter)) while (isLetter(source[i])) i++;
      else if (letter === "=" && source[i] === "=") i++;
      tokens.push({ type: "word", text: source.slice(start, i), line });
    }
  }
  return tokens;
}

// By rising precedence.
const OPERATORS = [
  { or: Or },
  { and: And },
  { "<": Less, "==": Equal },
  { "+": Add, "-": Subtract },
  { "*": Multiply, "/": Divide, "%": Remainder },
];

class Parser {
  position = 0;

  constructor(source) {
    this.tokens = tokenize(`{${source}}`);
  }

  get token() {
    return this.tokens[this.position];
  }

  next() {
    return this.tokens[this.position++];
  }

  accept(text) {
    return this.token.text === text && this.next();
  }

  expect(text) {
    if (!this.accept(text)) throw new SyntaxError(`expected ${text} on line ${this.token.line}`);
  }

  listUntil(end, parseItem) {
    const items = [];
    while (!this.accept(end)) {
      items.push(parseItem());
      this.accept(",");
    }
    return items;
  }

  nameBefore(text) {
    const name = this.next().text;
    this.expect(text);
    return name;
  }

  block() {
    this.expect("{");
    const statements = this.listUntil("}", () => this.statement().at(this.token));
    return new Block({ statements, declares: statements.some((statement) => statement instanceof Let) });
  }

  statement() {
    if (this.accept("let")) return new Let({ name: this.nameBefore("="), value: this.expression() });
    if (this.accept("while")) return new While({ condition: this.expression(), body: this.block() });
    if (this.accept("for")) return new For({ name: this.nameBefore("in"), list: this.expression(), body: this.block() });
    if (this.accept("break")) return new Jump({ exit: BREAK });
    if (this.accept("continue")) return new Jump({ exit: CONTINUE });
    if (this.accept("return")) return new Return({ value: this.expression() });
    if (this.accept("raise")) return new Raise({ value: this.expression() });
    if (this.accept("try")) {
      const body = this.block();
      this.expect("catch");
      return new Try({ body, name: this.next().text, handler: this.block() });
    }
    if (this.accept("if")) {
      const node = new If({ condition: this.expression(), then: this.block() });
      if (this.accept("else")) node.otherwise = this.block();
      return node;
    }
    const expression = this.expression();
    return this.accept("=") ? new Assign({ target: expression, value: this.expression() }) : new Effect({ expression });
  }

  expression(level = 0) {
    if (level === OPERATORS.length) return this.unary();
    let left = this.expression(level + 1);
    while (Object.hasOwn(OPERATORS[level], this.token.text)) {
      const operator = this.next();
      left = new OPERATORS[level][operator.text]({ left, right: this.expression(level + 1) }).at(operator);
    }
    return left;
  }

  unary() {
    if (this.accept("not")) return new Not({ operand: this.unary() });
    if (this.accept("-")) return new Negate({ operand: this.unary() });
    for (let node = this.primary(); ; node.at(this.token)) {
      if (this.accept("(")) node = new Call({ callee: node, operands: this.listUntil(")", () => this.expression()) });
      else if (this.accept("[")) node = new Index({ list: node, index: this.listUntil("]", () => this.expression())[0] });
      else if (this.accept(".")) node = new Field({ record: node, name: this.next().text });
      else return node;
    }
  }

  primary() {
    const { type, text, value } = this.next();
    if (type === "literal") return new Literal({ value });
    switch (text) {
      case "nil":
        return new Literal({ value: null });
      case "(":
        return this.listUntil(")", () => this.expression())[0];
      case "[":
        return new ListLiteral({ items: this.listUntil("]", () => this.expression()) });
      case "{":
        return new RecordLiteral({ fields: this.listUntil("}", () => [this.nameBefore(":"), this.expression()]) });
      case "fn":
        this.expect("(");
        return new Lambda({ parameters: this.listUntil(")", () => this.next().text), body: this.block() });
      default:
        return new Variable({ name: text });
    }
  }
}

const SOURCE = `
  let fib = fn(n) { if n < 2 { return n } return fib(n - 1) + fib(n - 2) }
  let primes = fn(limit) {
    let found = []
    for n in range(2, limit) {
      let is_prime = 1
      for p in found {
        if n < p * p { break }
        if n % p == 0 { is_prime = 0 break }
      }
      if not is_prime { continue }
      push(found, n)
    }
    return found
  }
  let insert = fn(tree, key) {
    if tree == nil { return { key: key, left: nil, right: nil } }
    if key < tree.key { tree.left = insert(tree.left, key) } else { tree.right = insert(tree.right, key) }
    return tree
  }
  let flatten = fn(tree) {
    if tree == nil { return [] }
    return flatten(tree.left) + [tree.key] + flatten(tree.right)
  }
  let share = fn(amount, people) {
    if people < 0 or 5 < people and amount < 50 { raise 'no shares' }
    return amount / people
  }
  let tree = nil
  let tally = {}
  for p in primes(400 + round) {
    tree = insert(tree, p * 37 % 101)
    let name = 'ends in ' + p % 10
    tally[name] = (tally[name] or 0) + 1
  }
  let total = 0
  let i = 0
  while i < 120 {
    try { total = total + share(i, i % 9 + -1) } catch problem { total = total + problem.length }
    i = i + 1
  }
  return [fib(13), flatten(tree)[round], tally['ends in 3'], total]
`;

let checksum = 0;
for (let round = 0; round < 70; round++) {
  const globals = new Scope();
  globals.define("round", round);
  globals.define("push", (list, item) => list.push(item));
  globals.define("range", (from, to) => Array.from({ length: to - from }, (_, i) => from + i));
  const parser = new Parser(SOURCE);
  for (const number of parser.block().execute(globals).value) checksum = (checksum * 31 + Math.round(number)) | 0;
}
print(checksum);
