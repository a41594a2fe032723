load("//bazel:defs.bzl", "morphic_test")

morphic_test(
    name = "string_test",
    size = "small",
    srcs = ["string_test.cc"],
    deps = [
        "//heap",
        "//objects",
        "//testing",
        "//tests/heap:heap_fixture",
    ],
)
