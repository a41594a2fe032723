load("//bazel:defs.bzl", "BARE", "morphic_binary", "morphic_library")

package_group(
    name = "engine",
    packages = [
        "//js/...",
        "//tests/...",
    ],
)

morphic_library(
    name = "js",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    copts = BARE,
    visibility = [":engine"],
    deps = [
        "//js/builtins",
        "//js/bytecode",
        "//js/compiler",
        "//js/interpreter",
        "//js/realm",
        "//js/syntax",
        "//objects",
        "//trace",
        "@abseil-cpp//absl/container:flat_hash_map",
        "@abseil-cpp//absl/container:node_hash_map",
        "@abseil-cpp//absl/functional:function_ref",
        "@abseil-cpp//absl/status:statusor",
        "@abseil-cpp//absl/strings",
        "@abseil-cpp//absl/types:span",
        "@icu//icu4c/source/common",
    ],
)

morphic_library(
    name = "shell",
    srcs = glob(
        ["shell/*.cc"],
        exclude = ["shell/main.cc"],
    ),
    hdrs = glob(["shell/*.h"]),
    visibility = [":engine"],
    deps = [
        ":js",
        "//capi:version",
        "//trace",
        "@abseil-cpp//absl/status:statusor",
        "@abseil-cpp//absl/strings",
    ],
)

config_setting(
    name = "optimised",
    values = {"compilation_mode": "opt"},
)

morphic_binary(
    name = "morphic-js",
    srcs = ["shell/main.cc"],
    # Loading the shared libraries would take several times as long as all the rest of start-up.
    # The sanitisers need the loader, and their builds are not "opt".
    linkopts = select({
        ":optimised": [
            "-static",
            "-Wno-unused-command-line-argument",  # --force_pic adds -pie.
        ],
        "//conditions:default": [],
    }),
    visibility = ["//visibility:public"],
    deps = [
        ":js",
        ":shell",
        "@abseil-cpp//absl/base:config",
        "@abseil-cpp//absl/strings",
    ],
)

morphic_library(
    name = "runner",
    srcs = glob(
        ["runner/*.cc"],
        exclude = ["runner/main.cc"],
    ),
    hdrs = glob(["runner/*.h"]),
    deps = [
        ":js",
        ":shell",
        "@abseil-cpp//absl/status:statusor",
        "@abseil-cpp//absl/strings",
    ],
)

morphic_binary(
    name = "run-tests",
    srcs = ["runner/main.cc"],
    linkopts = ["-pthread"],
    visibility = [":engine"],
    deps = [
        ":runner",
        ":shell",
    ],
)
