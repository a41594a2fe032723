#!/usr/bin/env bash
# tracing_overhead.sh MORPHIC_JS SCRIPT...
# Prints each script's processor time, in all threads, without the recorder and with every output that it has.
set -euo pipefail
scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT
outputs=(--report --prof "--explore=$scratch/page" "--trace-out=$scratch/events")
rounds=9
TIMEFORMAT='%3U %3S'

for script in "${@:2}"; do
  for ((round = 0; round < rounds; round++)); do
    { time "$1" "$script" &>/dev/null; } 2>>"$scratch/off"
    { time "$1" "${outputs[@]}" "$script" &>/dev/null; } 2>>"$scratch/on"
  done
  awk -v name="${script##*/}" '
    { time = 1000 * ($1 + $2); if (FNR == 1 || time < best[FILENAME]) best[FILENAME] = time }
    END { off = best[ARGV[1]]; on = best[ARGV[2]]; printf "%-20s %6d ms %6d ms %6.2fx\n", name, off, on, on / off }
  ' "$scratch/off" "$scratch/on"
  rm "$scratch/off" "$scratch/on"
done
