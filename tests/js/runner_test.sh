#!/usr/bin/env bash
# The runner must fail what is wrong, as well as pass what is right.
set -u
# shellcheck source=tests/js/expect.sh
source "$(dirname "$0")/expect.sh"

mkdir -p suite/harness suite/test empty
echo 'var loaded = "assert";' >suite/harness/assert.js
echo 'loaded += " sta";' >suite/harness/sta.js
echo 'loaded += " an-extra";' >suite/harness/an-extra.js

# Each takes a name, front matter and a script; `fails` also takes the pattern of the reason.
write() { printf '/*---\n%s\n---*/\n%s\n' "$1" "$2" >suite/test/a.js; }
passes() { write "$2" "$3" && expect "$1" 0 '1 passed, 0 failed' run suite; }
fails() { write "$2" "$3" && expect "$1" 1 "FAILED suite/test/a.js*$4*0 passed, 1 failed" run suite; }

has_extra='if (loaded !== "assert sta an-extra") throw 1'
passes "includes on one line" 'includes: [an-extra.js]' "$has_extra"
passes "includes as a list" $'includes:\n  - an-extra.js\nfeatures: [x]' "$has_extra"
fails "a missing include" 'includes: [none.js]' '' 'cannot read'
fails "strict mode is run" '' 'undeclared = 1' 'in strict mode'
passes "noStrict" 'flags: [generated, noStrict]' 'undeclared = 1'
needs_strict='if ((function () { return this })()) throw "sloppy"'
fails "sloppy mode is run" '' "$needs_strict" sloppy
passes "onlyStrict" 'flags: [onlyStrict]' "$needs_strict"
passes "raw" 'flags: [raw]' 'undeclared = 1; if (this.loaded) throw 1'
fails "async" 'flags: [async]' '' 'cannot be run'

negative() { printf 'negative:\n  phase: %s\n  type: %s' "$@"; }
passes "an expected syntax error" "$(negative parse SyntaxError)" 'let let'
passes "an expected error" "$(negative runtime TypeError)" 'null.x'
fails "no error" "$(negative runtime TypeError)" '' 'got none'
fails "the wrong type" "$(negative runtime RangeError)" 'null.x' TypeError
fails "the wrong phase" "$(negative parse SyntaxError)" 'throw new SyntaxError' 'parse phase'
fails "a refusal is not the expected error" "$(negative parse SyntaxError)" 'function* g() {}' generators

mkdir scripts
echo 'var greeting = "hello";' >scripts/prelude.js
for name in right wrong; do
  echo 'let fresh = 1; print(greeting); print(fresh)' >"scripts/$name.js"
done
printf 'hello\n1\n' >scripts/right.out
printf 'hello\n2\n' >scripts/wrong.out
expect "output is compared" 1 "*wrong.out:2: printed '1', expected '2'*1 passed, 1 failed" \
  run --prelude=scripts/prelude.js scripts
expect "a script that throws" 1 '*ReferenceError*0 passed, 1 failed' run scripts/right.js
expect "a folder without tests" 2 '*no tests in empty' run empty
expect "a missing folder" 2 '*cannot read none*' run none

finish
