load("//bazel:defs.bzl", "morphic_test")

morphic_test(
    name = "elements_test",
    size = "small",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    deps = [
        "//elements",
        "//heap",
        "//runtime",
        "//testing",
        "//tests/heap:heap_fixture",
    ],
)
