load("//bazel:defs.bzl", "morphic_layer")

morphic_layer(
    name = "builtins",
    visibility = ["//js:engine"],
    deps = [
        "//elements",
        "//heap",
        "//js/bytecode",
        "//js/realm",
        "//objects",
        "//runtime",
        "@abseil-cpp//absl/cleanup",
        "@abseil-cpp//absl/container:flat_hash_set",
        "@abseil-cpp//absl/functional:function_ref",
        "@abseil-cpp//absl/strings",
        "@abseil-cpp//absl/types:span",
        "@double-conversion",
        "@icu//icu4c/source/common",
        "@icu//icu4c/source/i18n:collation",
    ],
)
