#!/usr/bin/env bash
# flags_test.sh MORPHIC_JS PEBBLE
pebble="$(realpath "$2")"
particles="$(realpath tests/trace/particles.js)"
# shellcheck source=tests/js/expect.sh
source tests/js/expect.sh

cat >a.js <<'END'
var scale = 2;
function area(p) { return p.w * scale; }
area({w: 1, h: 2});
area({h: 2, w: 1.5});
scale = 3;
const list = [1, 2];
list[0] = 0.5;
morphic.gc();
END
expect "--trace-ic gives both states, the key, the reason and the map" 0 \
  '*a.js:2:29: ic load w: monomorphic -> polymorphic (new map) on #* {h, w}*' run --trace-ic a.js
expect "--trace-maps" 0 '*a.js:4:6: map #* {h, w}, from #*' run --trace-maps a.js
expect "--trace-elements" 0 'a.js:7:6: elements packed SMI -> packed double' run --trace-elements a.js
expect "--trace-opt" 0 '*a.js:2:29: opt GetProperty -> GetField*' run --trace-opt a.js
expect "--trace-deopt names the operands, and the change" 0 \
  'a.js:2:31: deopt MultiplySmis -> Multiply: it met two numbers, not two small integers
a.js:2:33: deopt LoadGlobalConstant -> LoadGlobal: ?scale? changed at a.js:5:1' run --trace-deopt a.js
expect "--trace-gc" 0 '*a.js:8:9: gc full collection ended*gc pause of * ms of it on a full collection' run --trace-gc a.js
expect "a key stays on its line" 0 '*{a\\nb\\ud800}, from*' run --trace-maps -e '({"a\nb\ud800": 1})'

# Tests of samples run for a count and not for a time, so that a busy machine takes no fewer.
cat >hot.js <<'END'
function spin(rounds) {
  for (let round = 0; round < rounds; round++) {
    for (let i = 0, x = 1; i < 10000; i++) x = (x * 31 + i) % 1009;
  }
}
Math.outer = function () { spin(500); };
Math.outer();
END
expect "--prof puts the hot function and the hot line first" 0 \
  '*total  function
+([ 0-9.%<])spin (hot.js:1)
*gc  line
+([ 0-9.%<])hot.js:3  for (let i*' run --prof --prof-folded=stacks hot.js
expect "folded stacks" 0 '*<script> (hot.js:1);Math.outer (hot.js:6);spin (hot.js:1) [1-9]*' cat stacks

run --sample-every=200 --prof-folded=stacks -e 'const kept = [];
  for (let i = 0; i < 100000; i++) {
    class Fresh { m() {} }
    new Fresh().m();
    kept[i % 20000] = [Fresh];
  }'
expect "samples find misses" 0 '*;(cache misses) [1-9]*' cat stacks
expect "samples find collections" 0 '*;(collection) [1-9]*' cat stacks

cat >two.js <<'END'
const cold = [{a: 1, b: 2}, {b: 1, a: 2}];
const hot = [{x: 1, y: 2}, {y: 1, x: 2}];
let total = 0;
for (const p of cold) total += p.a;
for (let i = 0; i < 3e6; i++) { const p = hot[i & 1]; total += p.x - p.y + p.x - p.y; }
END
expect "findings are ranked by what they cost" 0 '2 findings*1. *two.js:5*2. *two.js:4*' \
  run --report --sample-every=200 two.js
expect "sites with one cause share a finding" 0 '*1. Differing order*also affects 6 other sites*Read past the end*' \
  run --report "$particles"
expect "a script that fails is still reported on" 1 '*uncaught 1*No findings*' run --report -e 'throw 1'

for flag in --explore --trace-out --prof-folded --maps-dot; do
  expect "$flag refuses a path before the script runs" 2 \
    'morphic-js: cannot write no/such: No such file or directory' run "$flag=no/such" -e 'print("ran")'
done
expect "a bad period" 2 '*--sample-every needs a whole number*' run --sample-every=0
expect "a full disk" 2 '*cannot write /dev/full: No space*' run --explore=/dev/full -e 1
expect "a script is not taken for an output" 2 '*will not write over a.js*' run --explore a.js

printf 'class P {}\nfor i in 0 to 999999 {\n  P().x = i;\n}\nprint("ran");\n' >a.peb
expect "Pebble's logs" 0 '*a.peb:3:7: map #* P {x}, from*a.peb:3:7: ic store x: *gc pause of * ms*' \
  "$pebble" --trace-ic --trace-maps --trace-gc a.peb
expect "Pebble's profile" 0 '*a.peb:3  P().x = i;*' "$pebble" --prof a.peb
expect "Pebble refuses a path before the program runs" 2 'no/such: No such file or directory' \
  "$pebble" --explore=no/such a.peb
finish
