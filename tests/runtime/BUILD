load("//bazel:defs.bzl", "morphic_test")

morphic_test(
    name = "runtime_test",
    size = "small",
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = ["value_test.cc"],
    ),
    deps = [
        "//runtime",
        "//testing",
    ],
)

morphic_test(
    name = "value_test",
    size = "small",
    srcs = ["value_test.cc"],
    deps = [
        "//ic",
        "//runtime",
        "//testing",
    ],
)
