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

def _unifiable(name, srcs, testonly):
    """Returns `srcs`, with the C++ files joined into one under --config=unified.

    Most of a file's compile time goes into the headers that its neighbours include too. The price is that
    the files of one target cannot reuse a name, even in unnamed namespaces.
    """
    parts = [src for src in srcs if src.endswith(".cc")] if type(srcs) == "list" else []
    if len(parts) < 2:
        return srcs
    native.genrule(
        name = name + "_unified",
        testonly = testonly,
        srcs = parts,
        outs = [name + ".unified.cc"],
        # At an #undef, clang-tidy forgets the includes so far, and so does not call the next file's duplicates.
        cmd = """awk 'FNR == 1 { printf "#undef MORPHIC_NEXT_FILE\\n#line 1 \\"%s\\"\\n", FILENAME } 1' $(SRCS) >$@""",
        tags = ["manual"],
    )
    return select({
        Label("//bazel:unified"): [name + ".unified.cc"] + [src for src in srcs if src not in parts],
        "//conditions:default": srcs,
    })

def morphic_library(name, srcs = [], copts = [], **kwargs):
    """A library whose headers are included as "morphic/<folder>/<file>"."""
    cc_library(
        name = name,
        srcs = _unifiable(name, srcs, kwargs.get("testonly")),
        copts = WARNINGS + copts,
        include_prefix = "morphic",
        strip_include_prefix = "/",
        **kwargs
    )

def morphic_layer(name, copts = [], visibility = None, **kwargs):
    """The library of all the files in a folder, visible to all but the layers below it."""
    morphic_library(
        name = name,
        srcs = native.glob(["**/*.cc"]),
        hdrs = native.glob(["**/*.h"]),
        copts = BARE + copts,
        visibility = visibility or ["//:users_of_" + name],
        **kwargs
    )

def morphic_binary(name, srcs = [], copts = [], **kwargs):
    cc_binary(
        name = name,
        srcs = _unifiable(name, srcs, kwargs.get("testonly")),
        copts = WARNINGS + copts,
        **kwargs
    )

def morphic_test(name, srcs = [], copts = [], deps = [], **kwargs):
    cc_test(
        name = name,
        srcs = _unifiable(name, srcs, testonly = True),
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
