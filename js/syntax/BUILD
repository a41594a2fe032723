load("//bazel:defs.bzl", "morphic_layer")

morphic_layer(
    name = "syntax",
    visibility = ["//js:engine"],
    deps = [
        "@abseil-cpp//absl/container:flat_hash_map",
        "@abseil-cpp//absl/container:flat_hash_set",
        "@abseil-cpp//absl/container:node_hash_set",
        "@abseil-cpp//absl/strings",
        "@abseil-cpp//absl/strings:str_format",
        "@double-conversion",
        "@icu//icu4c/source/common",
    ],
)
