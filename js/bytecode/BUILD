load("//bazel:defs.bzl", "morphic_layer")

morphic_layer(
    name = "bytecode",
    visibility = ["//js:engine"],
    deps = [
        "//heap",
        "//ic",
        "//js/syntax",
        "//objects",
        "//runtime",
        "@abseil-cpp//absl/strings",
        "@abseil-cpp//absl/strings:str_format",
        "@abseil-cpp//absl/types:span",
    ],
)
