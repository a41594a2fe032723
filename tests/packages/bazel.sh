#!/usr/bin/env bash
# Bazel's local_repository, git_repository and Bzlmod.
# shellcheck source=tests/packages/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

bazel() { "$root/bazelw" --output_base="$work/output" "$@"; }

# stand_in MODULE: makes it of the repository that WORKSPACE gave that name, or else of nothing.
stand_in() {
  local module="$work/modules/$1"
  mkdir -p "$module"
  if [[ -d "$work/output/external/$1" ]]; then cp -rL "$work/output/external/$1/." "$module"; fi
  echo "module(name = '$1')" >"$module/MODULE.bazel"
  echo "common --override_module=$1=$module" >>.bazelrc
}

try() {
  bazel build //...
  expect_main bazel-bin/main
  expect_object_model bazel-bin/object_model
}

snapshot
enter bazel
trap 'bazel shutdown; chmod -R u+w "$work"; rm -rf "$work"' EXIT
grep '^common:offline' "$root/.bazelrc" | sed "s|%workspace%|$root|" >>.bazelrc
# The checkout's own build compiles file by file; here the quicker way will do.
echo 'build --define=morphic_unified=true --noshow_progress' >>.bazelrc

for route in local git; do
  cp "$route.WORKSPACE" WORKSPACE
  try
done
# The other libraries that users may depend on.
bazel build --nobuild @morphic//testing:all @morphic//benchmarks:adapters

# Bzlmod, with an empty registry and a stand-in for each module that Morphic or Bazel itself names.
sed -n 's/^bazel_dep(name = "\([^"]*\)".*/\1/p' "$root/MODULE.bazel" "$work/output/external/bazel_tools/MODULE.bazel" |
  sort -u | while read -r module; do stand_in "$module"; done
echo 'use_repo(use_extension("//host:extension.bzl", "host_platform"), "host_platform")' \
  >>"$work/modules/platforms/MODULE.bazel"
rm WORKSPACE
sed -i '/--noenable_bzlmod\|--override_repository/d' .bazelrc
echo "common:offline --repository_disable_download --registry=file://$work/modules --noenable_workspace" >>.bazelrc
try
