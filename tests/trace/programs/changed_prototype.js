// Finding: Prototype changed while hot
function Shape() {}
const newArea = (size) => () => size;
Shape.prototype.area = newArea(1);

const shape = new Shape();
let total = 0;
for (let round = 0; round < 3; round++) {
  for (let i = 0; i < 50000; i++) total += shape.area(); // named
  Shape.prototype.area = newArea(round); // named
}
print(total);
