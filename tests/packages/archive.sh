#!/usr/bin/env bash
# The release archive, as on a machine without Abseil. The arguments are flags for Bazel.
# shellcheck source=tests/packages/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

prefix="$work/unpacked"
mkdir "$prefix"
archive="$("$root/packaging/release" "$work" "$@")"
tar --extract --file "$archive" --strip-components=1 --directory "$prefix"

export PKG_CONFIG_LIBDIR= # Hides the system's packages.
try_pkg_config "$prefix"

echo 'print("x is " + {x: 6 * 7}.x);' >script.js
expect '^x is 42$' "$prefix/bin/morphic-js" script.js

loaded="$(ldd main main_static | grep '=>')"
if grep -Ev "=> $prefix/|lib(c|m|stdc\+\+|gcc_s)\.so" <<<"$loaded"; then die "the archive lacks these."; fi

grep -qx "## $version" "$prefix/share/doc/morphic/CHANGELOG.md" || die "CHANGELOG.md has no section for $version."
grep -qx "    version = \"$version\"," "$root/MODULE.bazel" || die "MODULE.bazel does not give version $version."
