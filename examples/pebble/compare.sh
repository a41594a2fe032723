#!/usr/bin/env bash
# compare.sh HASHED MORPHIC PROGRAMS [ROUNDS]
# Times both builds of Pebble in turn on each program, and prints the best processor time of each.
set -euo pipefail
export LC_ALL=C
hashed="$1" morphic="$2" programs="$3" rounds="${4:-9}"
scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT
cp "$programs"/*.peb "$scratch"
"$programs/runs_once.sh" >"$scratch/runs_once.peb"

# measure BUILD PROGRAM OUTPUT: prints user seconds, system seconds and bytes an instance.
measure() {
  local TIMEFORMAT='%3U %3S'
  { time "$1" --stats "$scratch/$2.peb" >"$scratch/$3" 2>"$scratch/stats"; } 2>&1
  cut -d ' ' -f 1 "$scratch/stats"
}

# measure_group GROUP PROGRAM...: prints a line for each round.
measure_group() {
  for program in "${@:2}"; do
    for ((round = 0; round < rounds; ++round)); do
      { measure "$hashed" "$program" before && measure "$morphic" "$program" after; } |
        xargs echo "$1" "$program"
      cmp "$scratch/before" "$scratch/after" >&2
    done
  done
}

{
  measure_group typical bodies methods records syntax_tree trees vectors
  measure_group hard 32_shapes short_lived_classes 10000_fields runs_once
} | awk '
  function least(best, time) { return best == "" || time < best ? time : best }
  function verdict(met) { return met ? "met" : "MISSED" }
  !($2 in group) { order[++count] = $2; group[$2] = $1; bytes_before[$2] = $5; bytes_after[$2] = $8 }
  { before[$2] = least(before[$2], $3 + $4); after[$2] = least(after[$2], $6 + $7) }
  END {
    row = "  %-20s %10s %11s %9s %13s %14s\n"
    printf row, "program", "hashed ms", "morphic ms", "speed-up", "hashed bytes", "morphic bytes"
    for (i = 1; i <= count; ++i) {
      name = order[i]
      gain = before[name] / after[name]
      printf row, name, 1000 * before[name], 1000 * after[name], sprintf("%.2fx", gain),
        bytes_before[name], bytes_after[name]
      if (group[name] == "hard") {
        worst = least(worst, gain)
      } else {
        ++typical
        gains += log(gain)
        sizes += log(bytes_after[name] / bytes_before[name])
      }
    }
    gain = exp(gains / typical)
    size = exp(sizes / typical)
    target = "  %-60s %.2fx  %s\n"
    print "\nTargets"
    printf target, "the first six: mean speed-up, at least 1.5x", gain, verdict(gain >= 1.5)
    printf target, "the first six: mean size of an instance, at most 0.5x", size, verdict(size <= 0.5)
    printf target, "the rest: least speed-up, at least 0.9x", worst, verdict(worst >= 0.9)
  }'
