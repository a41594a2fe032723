load("@rules_cc//cc:defs.bzl", "cc_test")
load("//bazel:defs.bzl", "WARNINGS", "morphic_test")

morphic_test(
    name = "capi_test",
    size = "small",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    deps = ["//capi:objects"],
)

# It also proves that both headers are C99.
cc_test(
    name = "longjmp_test",
    size = "small",
    srcs = ["longjmp_test.c"],
    copts = WARNINGS + ["-pedantic-errors"],
    deps = ["//capi:objects"],
)
