// Finding: Array made wider
const readings = [];
for (let i = 0; i < 1000; i++) readings.push(i);
readings[10] = "missing"; // named
print(readings.length);
