#!/usr/bin/env bash
# findings_test.sh INTERPRETER PROGRAM...
# A program's first line gives the title of its one finding, or says that it has none. The finding
# must name the lines that end in "named", and no others.
set -uo pipefail
status=0
for program in "${@:2}"; do
  report="$("$1" --report "$program" 2>&1 >/dev/null)" || status=1
  wanted="$(sed -n '1s/.*Finding: //p' "$program" && grep -n ' named$' "$program" | cut -d : -f 1)"
  got="$(sed -n 's/^[0-9]*\. \([^:]*\):.*/\1/p' <<<"$report" &&
    grep -o "$program:[0-9]*" <<<"$report" | cut -d : -f 2 | sort -nu)"
  [[ "$got" == "$wanted" && "$report" =~ ^(No|1)\ finding ]] && continue
  printf 'FAILED: %s should give\n%s\nbut its report is\n%s\n\n' "$program" "$wanted" "$report"
  status=1
done
exit "$status"
