load("//bazel:defs.bzl", "morphic_test")

# explorer_test.mjs needs a browser, so .ci/js runs it.

morphic_test(
    name = "recorder_test",
    size = "small",
    srcs = ["recorder_test.cc"],
    deps = [
        "//capi:trace",
        "//testing",
        "//trace",
    ],
)

[
    # buildifier: disable=native-sh-test
    sh_test(
        name = "%s_findings_test" % language,
        srcs = ["findings_test.sh"],
        args = ["$(rootpath %s)" % file for file in [interpreter] + glob(["programs/*." + language])],
        data = [interpreter] + glob(["programs/*." + language]),
    )
    for language, interpreter in {
        "js": "//js:morphic-js",
        "peb": "//examples/pebble",
    }.items()
]

# buildifier: disable=native-sh-test
sh_test(
    name = "flags_test",
    srcs = ["flags_test.sh"],
    args = [
        "$(rootpath //js:morphic-js)",
        "$(rootpath //examples/pebble)",
    ],
    data = [
        "particles.js",
        "//examples/pebble",
        "//js:morphic-js",
        "//tests/js:expect.sh",
    ],
)
