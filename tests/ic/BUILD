load("@rules_cc//cc:defs.bzl", "cc_test")
load("//bazel:defs.bzl", "WARNINGS", "morphic_test")

morphic_test(
    name = "ic_test",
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

# These two use only headers. .ci/aarch64 builds the same program with no library at all.
cc_test(
    name = "hit_path_test",
    size = "small",
    srcs = ["hit_path_test.c"],
    copts = WARNINGS + ["-pedantic"],
    deps = [
        "//ic",
        "//runtime",
    ],
)

cc_test(
    name = "hit_path_portable_test",
    size = "small",
    srcs = ["hit_path_test.c"],
    copts = WARNINGS + ["-pedantic"],
    local_defines = ["MORPHIC_PORTABLE"],
    deps = [
        "//ic",
        "//runtime",
    ],
)
