// No findings, although it has a little of everything that is in order.
class Body {
  constructor(mass) {
    this.mass = mass;
    this.position = { x: 0, y: 0.5 };
  }
  move(step) {
    this.position.x += step / this.mass;
  }
}
class Planet extends Body {}

function Label(text) {
  this.text = text;
}
Label.prototype.show = function () {
  return this.text;
};
const label = new Label("body ");
label.show();
Label.prototype.hide = function () {};

var generation = 0;
function restart() {
  generation = 0;
}
for (let i = 0; i < 5; i++, generation++) restart();
const bodies = [];
for (let i = 1; i <= 100; i++) bodies.push(i % 2 ? new Body(i) : new Planet(i));
const distances = new Array(bodies.length);
const names = new Map();
for (; generation < 1000; generation++) {
  for (const body of bodies) body.move(1);
  for (let i = 0; i < bodies.length; i++) distances[i] = bodies[i].position.x + 0.25;
  names.set(label.show() + generation, bodies.map((body) => body.mass).length);
}
print(JSON.stringify({ names: names.size, far: distances.filter((d) => d > 10).length }));
