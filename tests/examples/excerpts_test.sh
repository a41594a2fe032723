#!/usr/bin/env bash
# excerpts_test.sh PAGE...
# Each ```c block must stand, line for line, in the file that the comment before it names.
set -euo pipefail
for page in "$@"; do
  source="" count=0
  while IFS= read -r line; do
    if [[ "$line" =~ ^\<!--\ (examples/[^ ]+)\ --\>$ ]]; then
      source="${BASH_REMATCH[1]}"
    elif [[ "$line" == '```c' ]]; then
      block=""
      while IFS= read -r line && [[ "$line" != '```' ]]; do block+="$line"$'\n'; done
      if [[ -z "$source" || "$(<"$source")"$'\n' != *"$block"* ]]; then
        echo "$page: this is not in ${source:-any named file}:"$'\n'"$block"
        exit 1
      fi
      source="" count=$((count + 1))
    fi
  done <"$page"
  ((count > 0))
done
