// Finding: Many shapes
const rows = [{ a: 1, id: 1 }, { b: 1, id: 2 }, { c: 1, id: 3 }]; // named
rows.push({ d: 1, id: 4 }, { e: 1, id: 5 }, { f: 1, id: 6 }); // named

let total = 0;
for (let i = 0; i < 200000; i++) total += rows[i % 6].id; // named
print(total);
