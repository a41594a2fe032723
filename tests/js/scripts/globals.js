/* global absent, implicit:writable, later */
/* eslint-disable no-const-assign, no-delete-var, no-global-assign */

var declared = 1;
let lexical = 2;
const constant = 3;
const receiver = this;

test("vars and functions are properties of the global object, and lexical names are not", () => {
  same([receiver, globalThis.declared, globalThis.test], [globalThis, 1, test]);
  same(["lexical" in globalThis, "constant" in globalThis], [false, false]);
  same([delete declared, delete lexical, delete absent], [false, false, true]);
  throws(TypeError, () => constant++);
});

test("only sloppy code makes a global by assigning to it", () => {
  throws(ReferenceError, () => { "use strict"; implicit = 1; }, "implicit");
  throws(ReferenceError, () => implicit++);
  implicit = 1;
  same([globalThis.implicit, delete implicit, typeof implicit], [1, true, "undefined"]);
});

test("typeof forgives only a bare name that is absent", () => {
  same(typeof absent, "undefined");
  throws(ReferenceError, () => typeof absent.part);
  throws(ReferenceError, () => typeof (0, absent));
  throws(ReferenceError, () => typeof Later);
});
class Later {}

test("undefined cannot be changed", () => {
  undefined = 1;
  same(typeof undefined, "undefined");
  throws(TypeError, () => { "use strict"; undefined = 1; });
});

test("the global object's parents give globals too", () => {
  Object.prototype.later = 1;
  same(later, 1);
  delete Object.prototype.later;
  same(typeof later, "undefined");
});
