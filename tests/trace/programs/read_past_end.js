// Finding: Read past the end
const marks = [3, 1, 2];
let total = 0;
for (let i = 0; i < marks.length; i++) total += marks[i];
for (let i = 0; i <= marks.length; i++) total += marks[i] ?? 0; // named
print(total);
