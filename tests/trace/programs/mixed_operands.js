// Finding: Mixed operand types
function successor(value) {
  return value + 1; // named
}

const inputs = [1, "2"];
let last;
for (let i = 0; i < 100000; i++) last = successor(inputs[i % 2]);
print(last);
