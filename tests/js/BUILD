load("//bazel:defs.bzl", "morphic_test")

exports_files(["expect.sh"])

filegroup(
    name = "scripts",
    srcs = glob(["scripts/*.js"]),
    visibility = ["//tests/fuzz:__pkg__"],
)

morphic_test(
    name = "js_test",
    size = "small",
    srcs = [
        "barriers_test.cc",
        "specialiser_test.cc",
        "syntax_test.cc",
    ],
    deps = [
        "//js",
        "//js/bytecode",
        "//js/syntax",
        "@abseil-cpp//absl/base:config",
        "@abseil-cpp//absl/strings",
    ],
)

[
    # buildifier: disable=native-sh-test
    sh_test(
        name = "scripts_%s_test" % mode,
        srcs = ["//tests:expect_output.sh"],
        args = [
            "0",
            "' passed, 0 failed'",
            "$(rootpath //js:run-tests)",
            "--prelude=tests/js/scripts/prelude.js",
            "tests/js/scripts",
        ] + flags,
        data = glob(["scripts/*"]) + ["//js:run-tests"],
    )
    for mode, flags in {
        "default": [],
        "gc_stress": ["--gc-stress"],
        "no_ic": ["--no-ic"],
        "verify_ic": ["--verify-ic"],
    }.items()
]

[
    # buildifier: disable=native-sh-test
    sh_test(
        name = name,
        srcs = [name + ".sh"],
        args = ["$(rootpath %s)" % program],
        data = [
            "expect.sh",
            program,
        ],
    )
    for name, program in {
        "runner_test": "//js:run-tests",
        "shell_test": "//js:morphic-js",
    }.items()
]
