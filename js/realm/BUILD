load("//bazel:defs.bzl", "morphic_layer")

morphic_layer(
    name = "realm",
    visibility = ["//js:engine"],
    deps = [
        "//heap",
        "//js/bytecode",
        "//objects",
        "//runtime",
        "@abseil-cpp//absl/functional:function_ref",
        "@abseil-cpp//absl/strings",
        "@abseil-cpp//absl/types:span",
        "@double-conversion",
    ],
)
