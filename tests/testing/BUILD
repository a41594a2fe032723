load("//bazel:defs.bzl", "morphic_test")

morphic_test(
    name = "testing_test",
    size = "small",
    srcs = glob(["*.cc"]),
    deps = [
        "//ic",
        "//runtime",
        "//testing",
    ],
)
