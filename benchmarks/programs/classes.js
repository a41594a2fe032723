// A warehouse of shapes and orders: class hierarchies, fields, accessors, `super` and Map.

class Vector {
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }
  plus(other) {
    return new Vector(this.x + other.x, this.y + other.y);
  }
  scaled(factor) {
    return new Vector(this.x * factor, this.y * factor);
  }
  get length() {
    return Math.sqrt(this.x * this.x + this.y * this.y);
  }
}

class Shape {
  static made = 0;
  moves = 0;
  constructor(centre) {
    this.id = Shape.made++;
    this.centre = centre;
  }
  move(step) {
    this.centre = this.centre.plus(step);
    this.moves++;
  }
  cost() {
    return this.area() * 0.25 + this.moves;
  }
}

class Circle extends Shape {
  constructor(centre, radius) {
    super(centre);
    this.radius = radius;
  }
  area() {
    return Math.PI * this.radius ** 2;
  }
}

class Rectangle extends Shape {
  constructor(centre, width, height) {
    super(centre);
    this.width = width;
    this.height = height;
  }
  area() {
    return this.width * this.height;
  }
}

class Square extends Rectangle {
  constructor(centre, side) {
    super(centre, side, side);
  }
  cost() {
    return super.cost() - 1;
  }
}

class Crate extends Shape {
  parts = [];
  add(part) {
    this.parts.push(part);
    return this;
  }
  area() {
    let total = 0;
    for (const part of this.parts) total += part.area();
    return total;
  }
  move(step) {
    super.move(step);
    for (const part of this.parts) part.move(step.scaled(0.5));
  }
}

class Heap {
  items = [];
  get size() {
    return this.items.length;
  }
  insert(item) {
    const { items } = this;
    let place = items.length;
    items.push(item);
    while (place > 0) {
      const parent = (place - 1) >> 1;
      if (items[parent].due <= item.due) break;
      items[place] = items[parent];
      place = parent;
    }
    items[place] = item;
  }
  take() {
    const { items } = this;
    const first = items[0];
    const last = items.pop();
    if (items.length === 0) return first;
    let place = 0;
    for (let child = 1; child < items.length; child = 2 * place + 1) {
      if (child + 1 < items.length && items[child + 1].due < items[child].due) child++;
      if (last.due <= items[child].due) break;
      items[place] = items[child];
      place = child;
    }
    items[place] = last;
    return first;
  }
}

let seed = 7;
function random(limit) {
  seed = (Math.imul(seed, 1103515245) + 12345) & 0x7fffffff;
  return (seed >> 8) % limit;
}

function makeShape(depth) {
  const centre = new Vector(random(100), random(100));
  switch (random(depth > 0 ? 4 : 3)) {
    case 0:
      return new Circle(centre, 1 + random(9));
    case 1:
      return new Rectangle(centre, 1 + random(9), 1.5);
    case 2:
      return new Square(centre, 1 + random(5));
    default:
      return new Crate(centre).add(makeShape(depth - 1)).add(makeShape(depth - 1));
  }
}

const orders = new Heap();
const totals = new Map();
for (let i = 0; i < 500; i++) orders.insert({ due: random(1000), shape: makeShape(3) });
let distance = 0;
for (let turn = 0; turn < 400000 && orders.size > 0; turn++) {
  const { due, shape } = orders.take();
  shape.move(new Vector(random(7) - 3, random(7) - 3));
  distance += shape.centre.length;
  const kind = shape.constructor.name;
  totals.set(kind, (totals.get(kind) ?? 0) + shape.cost());
  orders.insert({ due: due + 1 + random(1000), shape: shape.moves > 3 ? makeShape(3) : shape });
}
print(Shape.made, Math.round(distance), [...totals].map(([kind, sum]) => `${kind}=${Math.round(sum)}`).join());
