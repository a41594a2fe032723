#!/bin/sh
# embed.sh OUTPUT FOLDER: makes a C++ header of the explorer's files. Bazel and CMake both run it.
set -eu
folder="$2"

# constant NAME FILE...
constant() {
  printf 'inline constexpr char %s[] = R"embedded(' "$1"
  shift
  (cd "$folder" && cat "$@")
  echo ')embedded";'
}

{
  echo '#pragma once'
  echo 'namespace morphic::trace::internal {'
  constant kPageHtml page.html
  constant kPageCss page.css
  constant kPageScript common.js lists.js source.js tree.js details.js profile.js main.js
  echo '}'
} >"$1"
