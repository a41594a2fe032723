// A game of creatures in an arena. An entity is a bag of components, which systems add and remove
// as it catches fire, freezes, hunts and dies. Queries keep track of who has what.

let seed = 29;
function random(limit) {
  seed ^= seed << 13;
  seed ^= seed >>> 17;
  seed ^= seed << 5;
  return (seed >>> 0) % limit;
}

// The library.

class Emitter {
  listeners = Object.create(null);

  on(event, listener) {
    (this.listeners[event] ??= []).push(listener);
  }

  emit(event, ...details) {
    for (const listener of this.listeners[event] ?? []) listener(...details);
  }
}

class Query {
  entities = new Set();

  constructor({ all, none = [] }) {
    this.all = all;
    this.none = none;
  }

  update(entity) {
    const matches = this.all.every((name) => name in entity) && !this.none.some((name) => name in entity);
    if (matches) this.entities.add(entity);
    else this.entities.delete(entity);
  }

  [Symbol.iterator]() {
    return this.entities.values();
  }
}

class World extends Emitter {
  entities = new Map();
  queries = {};
  queriesByComponent = {};
  deferred = [];
  nextId = 1;

  constructor(defaults) {
    super();
    this.defaults = defaults;
    for (const name of Object.keys(defaults)) this.queriesByComponent[name] = [];
  }

  query(...terms) {
    const key = terms.join(",");
    if (this.queries[key]) return this.queries[key];
    const all = terms.filter((term) => !term.startsWith("!"));
    const none = terms.filter((term) => term.startsWith("!")).map((term) => term.slice(1));
    const query = new Query({ all, none });
    for (const name of [...all, ...none]) this.queriesByComponent[name].push(query);
    this.entities.forEach((entity) => query.update(entity));
    return (this.queries[key] = query);
  }

  spawn(components) {
    const entity = { id: this.nextId++ };
    this.entities.set(entity.id, entity);
    for (const [name, values] of Object.entries(components)) this.add(entity, name, values);
    return entity;
  }

  add(entity, name, values) {
    if (!this.entities.has(entity.id)) return;
    entity[name] = { ...this.defaults[name], ...values };
    for (const query of this.queriesByComponent[name]) query.update(entity);
    this.emit(`added:${name}`, entity);
  }

  remove(entity, name) {
    if (!(name in entity)) return;
    delete entity[name];
    for (const query of this.queriesByComponent[name]) query.update(entity);
    this.emit(`removed:${name}`, entity);
  }

  destroy(entity) {
    for (const name in entity) if (name !== "id") this.remove(entity, name);
    this.entities.delete(entity.id);
  }

  // For changes that must wait until no system is walking a query.
  later(change) {
    this.deferred.push(change);
  }

  step(systems, seconds) {
    for (const system of systems) {
      system(this, seconds);
      for (const change of this.deferred.splice(0)) change();
    }
  }
}

// The game.

const ARENA = 400;
const CELL = 25;

const COMPONENTS = {
  position: { x: 0, y: 0 },
  velocity: { x: 0, y: 0 },
  health: { points: 30, most: 30 },
  team: { name: "wild" },
  weapon: { damage: 4, reload: 0.6, effect: null },
  target: { id: 0 },
  projectile: { damage: 0, effect: null, victim: 0 },
  loot: { worth: 1 },
  inventory: { coins: 0 },
  reloading: { left: 0 },
  burning: { left: 1.5, damage: 3 },
  frozen: { left: 0.8 },
  poisoned: { left: 3, damage: 1 },
  shielded: { left: 1 },
  fading: { left: 2 },
};
const TIMED = Object.keys(COMPONENTS).filter((name) => "left" in COMPONENTS[name]);

const SPECIES = [
  { weapon: { effect: "burning" }, team: { name: "red" }, health: {}, inventory: {} },
  { team: { name: "blue" }, health: { points: 45, most: 45 }, weapon: { effect: "frozen", damage: 3 } },
  { health: { points: 20, most: 20 }, inventory: {}, team: { name: "green" }, weapon: { effect: "poisoned" } },
  { health: { points: 12 }, team: {} },
];

const distance = (a, b) => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
const cellOf = ({ x, y }) => `${Math.floor(x / CELL)},${Math.floor(y / CELL)}`;

function towards(from, to, speed) {
  const length = distance(from, to) || 1;
  return { x: ((to.x - from.x) / length) * speed, y: ((to.y - from.y) / length) * speed };
}

let grid = new Map();

function index(world) {
  grid = new Map();
  for (const entity of world.query("position", "!projectile")) {
    const cell = cellOf(entity.position);
    if (grid.has(cell)) grid.get(cell).push(entity);
    else grid.set(cell, [entity]);
  }
}

const neighbours = (entity) => (grid.get(cellOf(entity.position)) ?? []).filter((other) => other !== entity);

function populate(world) {
  for (let count = world.query("health").entities.size; count < 300; count++) {
    world.spawn({
      position: { x: random(ARENA), y: random(ARENA) },
      ...SPECIES[random(SPECIES.length)],
      velocity: { x: random(41) - 20, y: random(41) - 20 },
    });
  }
}

function move(world, seconds) {
  for (const { position, velocity } of world.query("position", "velocity", "!frozen")) {
    for (const axis of ["x", "y"]) {
      position[axis] += velocity[axis] * seconds;
      if (position[axis] < 0 || position[axis] > ARENA) velocity[axis] *= -1;
    }
  }
}

function aim(world) {
  for (const hunter of world.query("weapon", "team", "!target")) {
    const prey = neighbours(hunter).find((other) => other.team && other.team.name !== hunter.team.name);
    if (prey) world.later(() => world.add(hunter, "target", { id: prey.id }));
  }
}

function shoot(world) {
  for (const hunter of world.query("weapon", "target", "!reloading", "!frozen")) {
    const prey = world.entities.get(hunter.target.id);
    if (!prey || distance(hunter.position, prey.position) > 2 * CELL) {
      world.later(() => world.remove(hunter, "target"));
      continue;
    }
    const { reload, ...payload } = hunter.weapon;
    world.later(() => {
      world.add(hunter, "reloading", { left: reload });
      world.spawn({ projectile: { ...payload, victim: prey.id }, position: hunter.position, velocity: {}, fading: {} });
    });
  }
}

function strike(world) {
  for (const shot of world.query("projectile", "position")) {
    const { victim: id, damage, effect } = shot.projectile;
    const victim = world.entities.get(id);
    if (!victim) continue;
    Object.assign(shot.velocity, towards(shot.position, victim.position, 90));
    if (distance(shot.position, victim.position) > 6) continue;
    world.later(() => {
      world.destroy(shot);
      if (victim.shielded) return;
      victim.health.points -= damage;
      world.add(victim, random(5) === 0 ? "shielded" : effect);
    });
  }
}

function suffer(world, seconds) {
  for (const name of ["burning", "poisoned"]) {
    for (const entity of world.query("health", name)) entity.health.points -= entity[name].damage * seconds;
  }
}

function expire(world, seconds) {
  for (const name of TIMED) {
    for (const entity of world.query(name)) {
      if ((entity[name].left -= seconds) > 0) continue;
      world.later(() => (name === "fading" ? world.destroy(entity) : world.remove(entity, name)));
    }
  }
}

function gather(world) {
  for (const coin of world.query("loot", "position")) {
    const finder = neighbours(coin).find((other) => other.inventory !== undefined);
    if (!finder) continue;
    finder.inventory.coins += coin.loot.worth;
    finder.health.points = Math.min(finder.health.most, finder.health.points + 5);
    world.later(() => world.destroy(coin));
  }
}

function bury(world) {
  for (const entity of [...world.query("health")].filter(({ health }) => health.points <= 0)) {
    world.emit("died", entity);
    world.spawn({ loot: { worth: 1 + (entity.inventory?.coins ?? 0) }, position: entity.position, fading: { left: 5 } });
    world.destroy(entity);
  }
}

const world = new World(COMPONENTS);
const deaths = {};
let thaws = 0;
world.on("died", ({ team }) => (deaths[team.name] = (deaths[team.name] || 0) + 1));
world.on("added:burning", (entity) => world.remove(entity, "frozen"));
world.on("added:frozen", (entity) => world.remove(entity, "burning"));
world.on("removed:frozen", () => thaws++);

const systems = [populate, move, index, aim, shoot, strike, suffer, expire, gather, bury];
for (let frame = 0; frame < 400; frame++) world.step(systems, 1 / 16);
print(world.nextId, thaws, JSON.stringify(deaths));
