#!/usr/bin/env bash
# CMake's FetchContent; then `cmake --install`, followed by find_package and by pkg-config.
# shellcheck source=tests/packages/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# build FOLDER FLAG...: builds it in FOLDER/build.
build() {
  cmake -S "$1" -B "$1/build" --log-level=WARNING "${@:2}"
  cmake --build "$1/build" --parallel "$(nproc)"
}

snapshot
enter cmake_fetch
build .
expect_main build/main
expect_object_model build/object_model

build "$work/morphic" -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_CXX_FLAGS=-Werror
cmake --install "$work/morphic/build" --prefix "$work/prefix" >/dev/null
rm -rf "$work/morphic" # What is installed must not need it.

enter cmake_find
build . -DCMAKE_PREFIX_PATH="$work/prefix"
expect_main build/main
expect_main build/main_shared
expect_object_model build/object_model

try_pkg_config "$work/prefix"
make object_model
expect_object_model ./object_model
