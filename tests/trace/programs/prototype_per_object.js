// Finding: Prototype per object
function newCounter() {
  class Counter {
    next() {
      return 1;
    }
  }
  return new Counter(); // named
}

let total = 0;
for (let i = 0; i < 2000; i++) {
  const counter = newCounter();
  total += counter.next(); // named
}
print(total);
