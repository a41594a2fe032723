load("//bazel:defs.bzl", "morphic_test")

morphic_test(
    name = "syntax_test",
    size = "small",
    srcs = ["syntax_test.cc"],
    deps = [
        "//js/syntax",
        "@abseil-cpp//absl/base:config",
        "@abseil-cpp//absl/strings",
    ],
)
