load("//bazel:defs.bzl", "morphic_test")

morphic_test(
    name = "samples_test",
    size = "small",
    srcs = ["samples_test.cc"],
    deps = [
        "//objects",
        "//testing:objects",
    ],
)
