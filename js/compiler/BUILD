load("//bazel:defs.bzl", "morphic_layer")

morphic_layer(
    name = "compiler",
    visibility = ["//js:engine"],
    deps = [
        "//js/bytecode",
        "//js/realm",
        "//js/syntax",
        "//objects",
        "@abseil-cpp//absl/container:flat_hash_map",
        "@abseil-cpp//absl/container:inlined_vector",
        "@abseil-cpp//absl/functional:function_ref",
        "@abseil-cpp//absl/types:span",
    ],
)
