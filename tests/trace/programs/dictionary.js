// Finding: Object used as a dictionary
const prices = {};
for (let i = 0; i < 1000; i++) prices["item" + i] = i; // named

let total = 0;
for (let i = 0; i < 20000; i++) total += prices["item" + (i % 1000)]; // named
print(total);
