load("//bazel:defs.bzl", "morphic_test")

morphic_test(
    name = "runtime_test",
    size = "small",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    deps = [
        "//ic",
        "//runtime",
        "//testing",
    ],
)
