load("//bazel:defs.bzl", "morphic_binary")

package(default_visibility = [
    "//tests:__subpackages__",
])

COMMON = glob(
    [
        "*.c",
        "*.h",
    ],
    exclude = [
        "hashed.*",
        "mapped.*",
        "traced.c",
    ],
)

POSIX = ["_POSIX_C_SOURCE=200809L"]

# For dispatch.h: gcc makes tail calls only when it optimises, and a step has no use for a frame.
TAIL_CALLS = [
    "-O2",
    "-fomit-frame-pointer",
]

morphic_binary(
    name = "hashed",
    srcs = COMMON + glob(["hashed.*"]),
    copts = TAIL_CALLS,
    linkopts = ["-lm"],
    local_defines = POSIX,
)

morphic_binary(
    name = "pebble",
    srcs = COMMON + glob(["mapped.*"]) + ["traced.c"],
    copts = TAIL_CALLS,
    linkopts = [
        "-Wl,--as-needed",  # Or loading all of Abseil's shared libraries is a part of every time.
        "-lm",
    ],
    local_defines = POSIX + ["PEBBLE_ON_MORPHIC"],
    deps = [
        "//capi:morphic",
        "//capi:trace",
    ],
)

filegroup(
    name = "programs",
    srcs = glob(["programs/*"]),
)

# buildifier: disable=native-sh-binary
sh_binary(
    name = "compare",
    srcs = ["compare.sh"],
    args = [
        "$(rootpath :hashed)",
        "$(rootpath :pebble)",
        "examples/pebble/programs",
    ],
    data = [
        ":hashed",
        ":pebble",
        ":programs",
    ],
)
