load("//bazel:defs.bzl", "morphic_test")

morphic_test(
    name = "model_test",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    deps = [
        "//ic",
        "//runtime",
        "@abseil-cpp//absl/functional:function_ref",
    ],
)
