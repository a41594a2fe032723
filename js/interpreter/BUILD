load("//bazel:defs.bzl", "morphic_layer")

morphic_layer(
    name = "interpreter",
    visibility = ["//js:engine"],
    deps = [
        "//elements",
        "//heap",
        "//js/bytecode",
        "//js/realm",
        "//objects",
        "//runtime",
        "@abseil-cpp//absl/base:config",
        "@abseil-cpp//absl/strings",
    ],
)
