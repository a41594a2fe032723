// Finding: Call with several targets
const double = (x) => 2 * x; // named
const square = (x) => x * x; // named

const steps = [double, square];
let total = 0;
for (let i = 0; i < 200000; i++) total += steps[i % 2](3); // named
print(total);
