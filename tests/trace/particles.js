// A program with several faults at once. docs/tracing.md shows its outputs.
function spark(x, y) {
  return { x, y, speed: 1.5, age: 0 };
}

function ember(x, y) {
  return { y, x, speed: 0.5, age: 0 };
}

function distance(p) {
  return Math.sqrt(p.x * p.x + p.y * p.y);
}

function step(particles, heat) {
  for (const p of particles) {
    p.y += p.speed;
    p.age += 1;
    heat[Math.floor(distance(p)) % 64] += 1;
  }
}

function hottest(heat) {
  let best = 0;
  for (let i = 0; i <= heat.length; i++) {
    if (heat[i] > best) best = heat[i];
  }
  return best;
}

const particles = [];
for (let i = 0; i < 1000; i++) particles.push(i % 3 ? spark(i, 0) : ember(i, 0));
const heat = new Array(64).fill(0);
const peaks = [];
for (let frame = 0; frame < 3000; frame++) {
  step(particles, heat);
  peaks.push({ frame, heat: hottest(heat) });
}
print(peaks.at(-1).heat);
