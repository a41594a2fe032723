// Finding: Differing order
function fromCartesian(x, y) {
  return { x, y }; // named
}

function fromScreen(row, column) {
  return { y: row, x: column }; // named
}

function left(p) {
  return p.x; // named
}

const points = [fromCartesian(1, 2), fromScreen(3, 4)];
let total = 0;
for (let i = 0; i < 200000; i++) total += left(points[i % 2]);
print(total);
