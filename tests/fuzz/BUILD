load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")
load("//bazel:defs.bzl", "WARNINGS", "morphic_binary")

# For each target: what it needs, how many inputs its test replays, and the files to make them from.
TARGETS = {
    "caches": (
        ["//capi:morphic"],
        300,
        [],
    ),
    "objects": (
        ["//capi:objects"],
        300,
        [],
    ),
    "parser": (
        ["//js"],
        1500,
        ["//tests/js:scripts"],
    ),
}

cc_library(
    name = "target",
    testonly = True,
    hdrs = ["target.h"],
)

cc_library(
    name = "replay",
    testonly = True,
    srcs = ["replay.cc"],
    copts = WARNINGS,
    deps = [":target"],
)

[
    (
        cc_library(
            name = name,
            testonly = True,
            srcs = [name + ".cc"],
            copts = WARNINGS,
            deps = deps + [":target"],
            alwayslink = True,
        ),
        # Needs --config=fuzz.
        morphic_binary(
            name = name + "_fuzzer",
            testonly = True,
            linkopts = ["-fsanitize=fuzzer"],
            tags = ["manual"],
            deps = [name],
        ),
        cc_test(
            name = name + "_replay_test",
            size = "small",
            args = [str(count)] + ["$(rootpaths %s)" % label for label in files],
            data = files,
            deps = [
                name,
                ":replay",
            ],
        ),
    )
    for name, (deps, count, files) in TARGETS.items()
]
