// Finding: Indexed property on a prototype
Array.prototype[7] = 0; // named

const squares = [];
for (let i = 0; i < 1000; i++) squares[i] = i * i; // named
print(squares.length);
