const points = [];
for (let i = 0; i < 4000000; i++) points.push({ x: i, y: i + 0.5 });
let sum = 0;
for (let i = 0; i < points.length; i++) sum += points[i].x + points[i].y;
print(sum);
