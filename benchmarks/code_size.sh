#!/usr/bin/env bash
# Prints the code and constants that the caches-only level adds to a C program that uses all of it,
# with what it needs of Abseil. The C++ standard library is not counted.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
./bazelw build //capi:caches_level //ic //runtime
scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT

# text_bytes LINKER_ARGUMENT...
text_bytes() {
  clang++-19 "$scratch/main.o" -o "$scratch/program" -no-pie -Wl,--gc-sections "$@"
  size "$scratch/program" | awk 'NR == 2 { print $1 }'
}

echo 'int main(void) { return 0; }' | clang-19 -c -x c - -o "$scratch/main.o"
level=bazel-bin/capi/libcaches_level.a
mapfile -t keep < <(nm "$level" | awk '$2 == "T" && $3 ~ /^morphic_/ { print "-Wl,-u," $3 }')
read -ra abseil < <(pkg-config --libs absl_flat_hash_map absl_flat_hash_set absl_status)
empty="$(text_bytes)"
full="$(text_bytes "${keep[@]}" "$level" bazel-bin/ic/libic.a bazel-bin/runtime/libruntime.a \
  -Wl,-Bstatic,--start-group "${abseil[@]}" -Wl,--end-group,-Bdynamic)"
echo "$(((full - empty) / 1000)) KB for ${#keep[@]} functions"
