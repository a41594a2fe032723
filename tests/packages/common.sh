# shellcheck shell=bash
# What the packages' tests share. Each builds a project of projects/ in a temporary folder, as a user would.
set -euo pipefail
root="$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)"
# shellcheck source=bazel/install.sh
source "$root/bazel/install.sh"
need_debian cmake make g++ pkg-config libabsl-dev rapidjson-dev

version="$(morphic_version)"
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT

# Makes $work/morphic, a repository of the working tree, so that what is not yet committed is tested too.
snapshot() {
  git init --quiet --initial-branch=main "$work/morphic"
  git -C "$work/morphic" --work-tree="$root" add --all
  git -C "$work/morphic" -c user.name=test -c user.email= -c commit.gpgsign=false commit --quiet --message=Snapshot
  git -C "$work/morphic" reset --quiet --hard
}

# enter PROJECT: copies it and its programs out of the checkout, and goes there.
enter() {
  cp -r "$root/tests/packages/projects/$1" "$work"
  cd "$work/$1"
  find . -type f -exec sed -i "s|/path/to/morphic|$work/morphic|" {} +
  cp "$root/tests/packages/main.c" "$root/examples/object_model.cc" .
}

# expect PATTERN PROGRAM ARGUMENT...
expect() { "$root/tests/expect_output.sh" 0 "$@" || die "$2 failed, or did not print '$1'."; }
expect_main() { expect "^Morphic $version: y is in slot 1$" "$1" && expect 'label="#3 . y"' "$1"; }
expect_object_model() { expect '^total 1001000 ' "$1"; }

# try_pkg_config PREFIX: links a C program in each way, and checks what the shared library exports.
try_pkg_config() {
  local program exported
  export PKG_CONFIG_PATH="$1/lib/pkgconfig"
  enter make
  pkg-config --exact-version="$version" morphic || die "morphic.pc does not give version $version."
  for program in main main_static main_all_static; do
    make "$program"
    expect_main "./$program"
  done
  expect "libmorphic\.so.* => $1/" ldd main >/dev/null
  [[ "$(ldd main_static)" != *libmorphic* ]] || die "morphic-static linked the shared library."
  exported="$(nm --dynamic --defined-only --format=just-symbols "$1/lib/libmorphic.so")"
  if grep -v '^morphic_' <<<"$exported"; then die "the shared library exports these, besides morphic_*."; fi
}
