# shellcheck shell=bash
# Node.js and packages from npm, installed outside the checkout. Source bazel/install.sh first.

# Puts node and npm first on the PATH.
need_node() {
  local version=26
  need_conda nodejs "$version"
  PATH="$MORPHIC_TOOLS/nodejs-$version/bin:$PATH"
}

# need_once FOLDER COMMAND...: runs the command in a new FOLDER, unless it has succeeded there before.
need_once() {
  [[ "$(cat "$1/.installed" 2>/dev/null)" == "${*:2}" ]] && return 0
  say "installing into $1: ${*:2}"
  rm -rf "$1"
  mkdir -p "$1"
  (cd "$1" && "${@:2}" >&2 </dev/null) || die "could not install into $1"
  echo "${*:2}" >"$1/.installed"
}
