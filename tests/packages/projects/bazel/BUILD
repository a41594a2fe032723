load("@rules_cc//cc:defs.bzl", "cc_binary")

cc_binary(
    name = "main",
    srcs = ["main.c"],
    deps = [
        "@morphic//capi:morphic",
        "@morphic//capi:objects",
        "@morphic//capi:trace",
    ],
)

cc_binary(
    name = "object_model",
    srcs = ["object_model.cc"],
    deps = ["@morphic//objects"],
)
