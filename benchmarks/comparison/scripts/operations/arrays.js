// Every array method. An item is an element.
/* global operation, consuming, range, shuffled, count, integers, fractions, names, records, words, sumOf */

operation("array: push", count, (size) => {
  const array = [];
  for (let i = 0; i < size; i++) array.push(i);
  return array;
});
operation("array: unshift", count, (size) => {
  const array = [];
  for (let i = 0; i < size; i++) array.unshift(i);
  return array;
});
operation("array: fill by index", count, (size) => {
  const array = new Array(size);
  for (let i = 0; i < size; i++) array[i] = i / 2;
  return array;
});
consuming("array: pop", integers, (array) => {
  let sum = 0;
  while (array.length > 0) sum += array.pop();
  return sum;
});
consuming("array: shift", integers, (array) => {
  let sum = 0;
  while (array.length > 0) sum += array.shift();
  return sum;
});
consuming("array: set length", integers, (array) => {
  let sum = 0;
  for (let length = array.length; length > 0; array.length = --length) sum += array[length - 1];
  return sum;
});
consuming("array: delete", integers, (array) => {
  for (let i = 0; i < array.length; i++) delete array[i];
  return Object.keys(array);
});
consuming("array: freeze", integers, (array) => Object.isFrozen(Object.freeze(array)));
operation("array: at", integers, (array) => {
  let sum = 0;
  for (let i = array.length; i > 0; i--) sum += array.at(-i);
  return sum;
});
operation("array: for-of", integers, sumOf);
operation("array: keys", integers, (array) => sumOf(array.keys()));
operation("array: values", integers, (array) => sumOf(array.values()));
operation("array: entries", integers, (array) => {
  let sum = 0;
  for (const [index, value] of array.entries()) sum += index ^ value;
  return sum;
});
operation("array: for-in", integers, (array) => {
  let sum = 0;
  for (const index in array) sum += array[index];
  return sum;
});
operation("array: isArray, of", integers, (array) => array.filter((n) => Array.isArray(Array.of(n, 1))));

operation("array: spread", records, (array) => [null, ...array]);
operation("array: rest pattern", records, ([, ...rest]) => rest);
operation("array: from", fractions, (array) => Array.from(array));
operation("array: from a length", count, (length) => Array.from({ length }, (_, i) => i * 2));
operation("array: concat", words, (array) => array.concat(["end"]));
operation("array: slice", fractions, (array) => array.slice(1));
operation("array: with", integers, (array) => array.with(1, 7));
operation("array: toReversed", words, (array) => array.toReversed());
operation("array: toSpliced", integers, (array) => array.toSpliced(2, 1, 5, 6));
operation("array: splice", integers, (array) => array.splice(1, 0, ...array.splice(1, 2)).length + array[1]);
operation("array: reverse", fractions, (array) => array.reverse().reverse());
operation("array: fill", integers, (array) => array.fill(3));
consuming("array: copyWithin", integers, (array) => array.copyWithin(0, 2));
operation("array: join", words, (array) => array.join(" "));
operation("array: toString", integers, (array) => array.toString());
operation("array: flat", (size) => range(Math.ceil(size / 2), (i) => [i, 1]), (array) => array.flat());

operation("array: indexOf", integers, (array) => array.indexOf(-1));
operation("array: lastIndexOf", words, (array) => array.lastIndexOf("absent"));
operation("array: includes", fractions, (array) => array.includes(0.5));
operation("array: find", records, (array) => array.find((row) => row.id === array.length - 1));
operation("array: findIndex", integers, (array) => array.findIndex((n) => n < 0));
operation("array: findLast", records, (array) => array.findLast((row) => row.id === 0));
operation("array: findLastIndex", integers, (array) => array.findLastIndex((n) => n < 0));
operation("array: every", fractions, (array) => array.every((n) => n > 0));
operation("array: some", words, (array) => array.some((word) => word.length > 9));

operation("array: forEach", integers, (array) => {
  let sum = 0;
  array.forEach((n) => (sum += n));
  return sum;
});
operation("array: map", records, (array) => array.map((row) => row.score));
operation("array: filter", records, (array) => array.filter((row) => row.open));
operation("array: flatMap", integers, (array) => array.flatMap((n) => (n % 2 ? [n, n] : [])));
operation("array: reduce", fractions, (array) => array.reduce((sum, n) => sum + n));
operation("array: reduceRight", integers, (array) => array.reduceRight((sum, n) => sum + n, 0));

consuming("array: sort numbers", shuffled, (array) => array.sort((a, b) => a - b));
consuming("array: sort strings", names, (array) => array.sort());
operation("array: sort sorted", records, (array) => array.sort((a, b) => a.id - b.id));
operation("array: toSorted", integers, (array) => array.toSorted());
