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
        "@abseil-cpp//absl/status:statusor",
        "@abseil-cpp//absl/strings",
        "@abseil-cpp//absl/types:span",
    ],
)

morphic_binary(
    name = "morphic-js",
    srcs = glob(["shell/*"]),
    visibility = ["//visibility:public"],
    deps = [
        ":js",
        "@abseil-cpp//absl/flags:flag",
        "@abseil-cpp//absl/flags:parse",
    ],
)
