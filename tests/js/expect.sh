# shellcheck shell=bash
# For tests of the program named in $1. They run in a new folder, and end with `finish`.

program="$(realpath "$1")"
scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit
unset BUILD_WORKING_DIRECTORY
failures=0

run() { "$program" "$@"; }

# expect NAME STATUS PATTERN COMMAND...: the pattern is a glob, for stdout and stderr together.
expect() {
  local output status
  output="$("${@:4}" 2>&1)"
  status=$?
  # shellcheck disable=SC2053
  [[ "$status" == "$2" && "$output" == $3 ]] && return
  printf 'FAILED: %s\nexpected status %s and\n%s\ngot status %s and\n%s\n\n' "$1" "$2" "$3" "$status" "$output"
  failures=$((failures + 1))
}

# literally TEXT: the pattern for just that text.
literally() { printf %s "$1" | sed 's/[][*?\\(]/\\&/g'; }

finish() { ((failures == 0)); }
