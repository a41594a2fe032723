// One site reads a field of 10,000 objects in a random order. They have more and more shapes.
/* global operation, range, shuffled, timeOperation */
/* exported timeShapes */

/** @param {number} shapes */
function timeShapes(shapes) {
  /** @param {number} size */
  const make = (size) => {
    const objects = range(size, (i) => {
      /** @type {Record<string, number>} */
      const object = {};
      object[`row${Math.floor((i % shapes) / 100)}`] = 0;
      object[`column${(i % shapes) % 100}`] = 0;
      object.weight = i;
      return object;
    });
    return shuffled(size).map((i) => objects[i]);
  };
  operation("read", make, (objects) => {
    let total = 0;
    for (let i = 0; i < objects.length; i++) total += objects[i].weight;
    return total;
  });
  timeOperation("read", 10000, 5, 10);
}
