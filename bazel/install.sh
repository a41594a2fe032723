# shellcheck shell=bash
# Installs what is missing, and says so. Sourced by bazelw and .ci/run.

MORPHIC_TOOLS="${MORPHIC_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/morphic}"

say() { echo "morphic: $*" >&2; }

die() {
  say "$@"
  exit 1
}

# need_debian PACKAGE...
need_debian() {
  command -v dpkg-query >/dev/null ||
    die "this script installs Debian packages ($*). On other systems, install Bazel 7 and run 'bazel' itself."
  local package missing=() as_root=()
  for package in "$@"; do
    [[ "$(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null)" == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "ask an administrator to run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  say "installing ${missing[*]} with apt-get"
  "${as_root[@]}" apt-get update -qq >&2 </dev/null
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# need_conda PACKAGE VERSION: installs into $MORPHIC_TOOLS/PACKAGE-VERSION.
need_conda() {
  local prefix="$MORPHIC_TOOLS/$1-$2" installer
  [[ -e "$prefix/.installed" ]] && return 0
  installer="$(command -v micromamba || command -v mamba || command -v conda)" ||
    die "$1 $2 comes from conda-forge: install micromamba, mamba or conda, then run this again."
  say "installing $1 $2 from conda-forge into $prefix"
  rm -rf "$prefix" # What an interrupted installation left.
  "$installer" create -q -y -p "$prefix" --override-channels -c conda-forge "$1=$2" >&2 </dev/null
  touch "$prefix/.installed"
}

morphic_version() { sed -n 's/^#define MORPHIC_VERSION "\(.*\)"$/\1/p' "$(dirname "${BASH_SOURCE[0]}")/../capi/version.h"; }
