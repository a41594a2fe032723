// Loops over numbers, arrays and strings, and plain recursion.

function countPrimes(limit) {
  const isComposite = new Array(limit + 1).fill(false);
  let count = 0;
  for (let n = 2; n <= limit; n++) {
    if (isComposite[n]) continue;
    count++;
    for (let multiple = n * n; multiple <= limit; multiple += n) isComposite[multiple] = true;
  }
  return count;
}

function editDistance(a, b) {
  let previous = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const cost = a.charCodeAt(i - 1) === b.charCodeAt(j - 1) ? 0 : 1;
      row[j] = Math.min(previous[j] + 1, row[j - 1] + 1, previous[j - 1] + cost);
    }
    previous = row;
  }
  return previous[b.length];
}

function multiply(a, b) {
  return a.map((row) => {
    const result = [];
    for (let j = 0; j < row.length; j++) {
      let sum = 0;
      for (let k = 0; k < row.length; k++) sum += row[k] * b[k][j];
      result.push(sum);
    }
    return result;
  });
}

function quickSort(values, low, high) {
  if (low >= high) return;
  const pivot = values[(low + high) >>> 1];
  let i = low;
  let j = high;
  while (i <= j) {
    while (values[i] < pivot) i++;
    while (values[j] > pivot) j--;
    if (i > j) break;
    [values[i], values[j]] = [values[j], values[i]];
    i++;
    j--;
  }
  quickSort(values, low, j);
  quickSort(values, i, high);
}

function queens(size, columns = 0, rising = 0, falling = 0) {
  const all = (1 << size) - 1;
  if (columns === all) return 1;
  let count = 0;
  for (let free = all & ~(columns | rising | falling); free !== 0; free &= free - 1) {
    const bit = free & -free;
    count += queens(size, columns | bit, (rising | bit) << 1, (falling | bit) >> 1);
  }
  return count;
}

const fibonacci = (n) => (n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2));

function escapeTime(re, im) {
  let x = 0;
  let y = 0;
  let steps = 0;
  for (; steps < 100 && x * x + y * y < 4; steps++) {
    const next = x * x - y * y + re;
    y = 2 * x * y + im;
    x = next;
  }
  return steps;
}

let state = 1;
const next = () => (state = (state * 48271) % 2147483647);
const text = (length) => Array.from({ length }, () => "acgt"[next() % 4]).join("");
const matrix = Array.from({ length: 140 }, () => Array.from({ length: 140 }, () => (next() % 100) / 64));
const values = Array.from({ length: 200000 }, next);
quickSort(values, 0, values.length - 1);
let area = 0;
for (let re = -2; re < 1; re += 1 / 128) for (let im = -1; im < 1; im += 1 / 128) area += escapeTime(re, im);
print(
  countPrimes(2000000),
  editDistance(text(1000), text(1000)),
  multiply(matrix, matrix)[7][9],
  values[1000],
  queens(12),
  fibonacci(31),
  area,
);
