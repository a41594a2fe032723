load("//bazel:defs.bzl", "morphic_binary")

package(default_visibility = ["//tests:__subpackages__"])

morphic_binary(
    name = "caches_only",
    srcs = ["caches_only.cc"],
    deps = ["//ic"],
)

morphic_binary(
    name = "object_model",
    srcs = ["object_model.cc"],
    deps = ["//objects"],
)

morphic_binary(
    name = "object_model_c",
    srcs = ["object_model.c"],
    deps = ["//capi:objects"],
)
