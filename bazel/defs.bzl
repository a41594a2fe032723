"""The C++ rules with Morphic's conventions."""

load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library", "cc_test")

WARNINGS = [
    "-Wall",
    "-Wextra",
    "-Wshadow",
]

# Every build proves that the library needs no exceptions. RTTI is left as the host has it, because
# UBSan cannot link or check a mixture; --config=gcc proves that the library needs none.
BARE = ["-fno-exceptions"]

def morphic_library(name, copts = [], **kwargs):
    """A library whose headers are included as "morphic/<folder>/<file>"."""
    cc_library(
        name = name,
        copts = WARNINGS + copts,
        include_prefix = "morphic",
        strip_include_prefix = "/",
        **kwargs
    )

def morphic_binary(name, copts = [], **kwargs):
    cc_binary(name = name, copts = WARNINGS + copts, **kwargs)

def morphic_test(name, copts = [], deps = [], **kwargs):
    cc_test(
        name = name,
        copts = WARNINGS + copts,
        deps = deps + ["@googletest//:gtest", "@googletest//:gtest_main"],
        **kwargs
    )

def morphic_output_test(name, program, prints, args = [], status = 0):
    """Runs `program`, and checks its exit status and that a line matches the pattern `prints`."""

    # buildifier: disable=native-sh-test
    native.sh_test(
        name = name,
        srcs = ["//tests:expect_output.sh"],
        args = [str(status), "'%s'" % prints, "$(rootpath %s)" % program] + args,
        data = [program],
    )
