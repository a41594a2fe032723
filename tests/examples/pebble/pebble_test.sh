#!/usr/bin/env bash
# pebble_test.sh HASHED MORPHIC
# Both builds must give the expected output, and the same output for each benchmark.
set -uo pipefail
builds=("$1" "$2")
program="$TEST_TMPDIR/program.peb"
status=0

# expect OUTPUT FLAG...: of $program, in both builds.
expect() {
  for build in "${builds[@]}"; do
    diff <(echo "$1") <("$build" "${@:2}" "$program" 2>&1 | sed "s|$program|PROGRAM|") || status=1
  done
}

expect_error() {
  echo "$1" >"$program"
  expect "PROGRAM:$2"
}

cp tests/examples/pebble/changes.peb "$program"
expected="$(sed -n 's/.*#> //p' "$program")"
expect "$expected"
expect "$expected" --stress
expect "$expected" --verify
expect "$expected" --stress --verify

expect_error 'let x = ;' '1:9: error: expected an expression'
expect_error 'print("a' '1:7: error: the string has no end'
expect_error 'fn f() { f(); } f();' '1:12: error: calls are nested too deeply'
expect_error '[1][1];' '1:4: error: the list has no such index'
expect_error 'nil.x = 1;' '1:5: error: only an instance has fields'
expect_error "$(printf '(%.0s' {1..999})" '1:201: error: this is nested too deeply'

examples/pebble/programs/runs_once.sh >"$program"
for benchmark in "$program" examples/pebble/programs/*.peb; do
  before="$("$1" "$benchmark")" && after="$("$2" "$benchmark")" && [[ "$before" == "$after" ]] && continue
  echo "the builds differ on $benchmark"
  status=1
done
exit "$status"
