// Finding: Array made holey
const squares = [0, 1, 4];
squares[3] = 9;
squares[5] = 25; // named
print(squares.length);
