load("//bazel:defs.bzl", "morphic_binary")

# The scripts here build this outside the checkout. It is a target too, so that it is linted.
morphic_binary(
    name = "main",
    srcs = ["main.c"],
    deps = [
        "//capi:objects",
        "//capi:trace",
    ],
)
