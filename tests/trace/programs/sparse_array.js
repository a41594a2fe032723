// Finding: Array made sparse
const byId = [];
byId[0] = 1;
byId[4000000] = 2; // named

let total = 0;
for (let i = 0; i < 100000; i++) total += byId[0]; // named
print(total);
