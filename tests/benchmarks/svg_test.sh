#!/usr/bin/env bash
# svg_test.sh CHART SHAPES: the two programs that draw.
set -u
shapes="$(realpath "$2")"
# shellcheck source=tests/js/expect.sh
source tests/js/expect.sh

# draw TEXT, with the escapes of printf.
draw() { printf %b "$1" | "$program"; }
briefly() { "$shapes" --benchmark_repetitions=1 --benchmark_min_time=0.0001 --objects=100 --shapes=1,50 "$@"; }

# 1 to 100 spans 64 to 696 across, and 357 to 77 up.
expect 'numbered rows make a curve, on logarithmic axes' 0 '*points="64.0,357.0 380.0,217.0 696.0,77.0 "*' \
  draw 'title\nshapes\tone\n1\t1\n10\t10\n100\t100\n'
expect 'a figure that no such axis has is left out' 0 '*points="64.0,357.0 696.0,77.0 "*' \
  draw 'title\nshapes\tone\n1\t1\n2\t0\n3\t-1\n4\tNaN\n5\tInfinity\n100\t100\n'
expect 'named rows are listed, and each table is a panel' 0 '*>first<*>a row<*>second<*>another<*</svg>' \
  draw 'first\n\tone\ttwo\na row\t3\t3\n\nsecond\n\tone\nanother\t0.5\n'
expect 'labels stay text' 0 '*>&lt;/text&gt;<*>a&amp;b<*>&lt;img&gt; <*' draw '</text>\n\ta&b\n<img>\001\t1\n'
expect 'there are colours for the dark' 0 '*prefers-color-scheme: dark*' draw 'title\n\tone\nrow\t1\n'
expect 'a row that is too short' 1 '*row second has a figure for each column' draw 'title\n\tone\nsecond\n'

expect 'the tables are printed too' 0 '*Load: ns per read*' briefly --benchmark_filter=^Load/ --svg=load.svg
expect 'the chart has what was measured' 0 '<svg*>Load: ns per read<*>hash_map<*<polyline*</svg>' cat load.svg
expect 'and nothing else' 1 '' grep Store load.svg
expect 'a bad path is reported before any measuring' 1 'error: cannot write no/load.svg: No such file or directory' \
  briefly --svg=no/load.svg
finish
