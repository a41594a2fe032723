#!/usr/bin/env bash
# morphic-js as its users meet it.
set -u
# shellcheck source=tests/js/expect.sh
source "$(dirname "$0")/expect.sh"

repeat() { printf "%$2s" '' | sed "s/ /$1/g"; }

# Scripts

echo 'var a = 1; let b = 2;' >first.js
echo 'print(a + b + c);' >second.js
expect "scripts share one scope, in order" 0 6 run first.js -e 'const c = 3' second.js
expect "-e shows no value" 0 '' run -e '1 + 1'
echo 'print(1)' >-dash.js
expect "-- ends the flags" 0 1 run -- -dash.js
mkdir 'dé jà'
echo 'print("é€😀".length); null.x' >'dé jà/naïve.js'
expect "accents in a path" 1 $'4\ndé jà/naïve.js:1:*' run 'dé jà/naïve.js'
BUILD_WORKING_DIRECTORY="$PWD/dé jà" expect "paths under bazel run are the user's" 1 $'4\nnaïve.js:1:*' run naïve.js

# Errors

source=$'function inner() {\n  throw new RangeError("too far");\n}\nfunction outer() { inner(); }\n'
source+=$'print("before");\nouter();\n'
report='before
error.js:2:9: RangeError: too far
    at inner (error.js:2:9)
    at outer (error.js:4:*)
    at *error.js:6:*'
printf %s "$source" >error.js
expect "an error has a place and a trace, and ends the run" 1 "$report" run error.js -e 'print("after")'
expect "nothing runs after an error" 1 '!(*after*)' run error.js -e 'print("after")'
printf '\xef\xbb\xbf%s' "$source" >error.js
expect "a byte-order mark changes nothing" 1 "$report" run error.js
printf %s "${source//$'\n'/$'\r\n'}" >error.js
expect "CRLF changes nothing" 1 "$report" run error.js
printf '#!/usr/bin/env morphic-js\nprint(1);\n throw 2' >hashbang.js
expect "a #! line is a comment" 1 $'1\nhashbang.js:3:2: uncaught 2*' run hashbang.js
expect "a syntax error runs nothing" 1 '-e:1:19: SyntaxError: *' run -e 'print(1); let x = ;'
expect "a missing feature is named" 1 '-e:1:1: SyntaxError: generators are not supported*' run -e 'function* g() {}'

# Limits

overflow='catch (error) { print(error.name) }'
through_native="const f = () => [0].map(f); try { f() } $overflow"
with_stack() { (ulimit -s "$1" && run "${@:2}"); }
expect "runaway recursion is caught" 0 RangeError run -e "const f = () => f() + 1; try { f() } $overflow"
expect "so is that through native code" 0 RangeError run -e "$through_native"
expect "so is that on a small stack" 0 RangeError with_stack 4096 -e "$through_native"
expect "a tiny stack is refused" 2 '*the stack is too small*' with_stack 256 -e 1
expect "deep nesting runs" 0 1 run -e "print($(repeat '[' 300)1$(repeat ']' 300))"
expect "too many variables" 1 '*RangeError*too large*' run /dev/stdin <<<"(() => { var $(seq -s , -f v%g 66000) })"
expect "too many arguments" 1 '*RangeError: too many arguments*' run -e 'Math.max(...Array(500001))'
expect "deeper nesting is refused" 1 '-e:1:*nested more than 1000 levels deep' run -e "$(repeat '(' 50000)"
fill='const all = []; for (let i = 0; i < 1e6; i++) all.push({i});'
expect "a script fits without --max-heap" 0 '' run -e "$fill"
expect "--max-heap ends it" 1 '*RangeError*memory*' run --max-heap=8 -e "$fill"
expect "a heap with no room for the message" 1 '*RangeError*memory*' run --max-heap=2 -e 'for (var o;;) o = {o}'
expect "a full heap is caught" 0 RangeError run --max-heap=8 -e "try { (() => { $fill })() } $overflow"

# Flags and files

expect "--help" 0 'Usage: morphic-js *--print-bytecode*--no-ic*--verify-ic*--gc-stress*--max-heap=MiB*' run --help
expect "--version" 0 'morphic-js [0-9]*.[0-9]*.[0-9]*' run --version
expect "--print-bytecode" 0 $'*Return*\n42' run --print-bytecode -e 'print(6 * 7)'
for flag in --no-ic --verify-ic --gc-stress --gc-at-once; do
  expect "$flag" 0 3 run "$flag" -e 'let sum = 0; for (const o of [{x: 1}, {x: 2}]) sum += o.x; print(sum)'
done
expect "an unknown flag" 2 'morphic-js: *--fast*--help*' run --fast
expect "a flag without its value" 2 'morphic-js: *requires an argument*' run -e
expect "two cache modes" 2 '*cannot be used together' run --no-ic --verify-ic -e 1
for size in 0 -1 1.5 8M ''; do
  expect "--max-heap=$size" 2 "morphic-js: --max-heap needs * not '$size'" run "--max-heap=$size" -e 1
done
expect "a missing file runs nothing" 2 'morphic-js: cannot read none.js: No such file*' run -e 'print(1)' none.js
expect "a folder" 2 'morphic-js: cannot read .: Is a directory' run .
to_full_disk() { run "$@" >/dev/full; }
expect "a failed write" 2 'morphic-js: cannot write to standard output*' to_full_disk -e 'print(1)'

# The prompt

expect "the prompt keeps its scope" 0 $'3\nhi' run <<<$'let x = 1\nx + 2\nprint("hi")'
expect "an entry may take several lines" 0 8 run <<<$'function twice(x) {\n  return 2 * x;\n}\ntwice(\n4)'
expect "errors do not end the prompt" 0 $'<stdin>:1:*ReferenceError*SyntaxError*\n5' run <<<$'nothing\n)\n5'
expect "an unfinished last entry" 0 '<stdin>:*SyntaxError*' run <<<'[1,'
expect "a block is still a block" 0 7 run <<<'{ let y = 7; print(y) }'

shows() { expect "showing $1" 0 "$(literally "${2:-$1}")" run <<<"$1"; }
shows '{a: 1, "b c": [1.5, -0, null, undefined], d: {}}'
shows '"a\n\"é\""'
shows '({2: 0, [Symbol("s")]: true, get g() { throw 1 }})' '{2: 0, g: [Accessor], [Symbol(s)]: true}'
shows 'Object.assign([, 1, , , 2, ,], {x: 3})' '[<1 empty>, 1, <2 empty>, 2, <1 empty>, x: 3]'
shows 'new Array(4e9)' '[<4000000000 empty>]'
shows 'Array(150).fill(0)' "[$(repeat '0, ' 100)... 50 more]"
shows '[[[[1], {}]]]' '[[[[Array], [Object]]]]'
shows 'const o = {}, p = []; o.self = o; [o, p, p]' '[{self: [Circular]}, [], []]'
shows 'class P { x = 1 }; [new P, P, Math.max, () => 0]' '[P {x: 1}, [class P], [Function max], [Function]]'
shows '[new Map([[1, {}]]), new Set("ab")]' '[Map {1 => {}}, Set {"a", "b"}]'
shows '[new TypeError("no"), Object("ab"), Object.create(null)]' '[[TypeError: no], [String "ab"], {}]'

finish
