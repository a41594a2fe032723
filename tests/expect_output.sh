#!/usr/bin/env bash
# expect_output.sh STATUS PATTERN PROGRAM ARGUMENT...
# Passes if the program exits with STATUS and prints a line that matches PATTERN.
set -u
output="$("${@:3}" 2>&1)"
status=$?
echo "$output"
[[ "$status" == "$1" ]] && grep -Eq -- "$2" <<<"$output"
