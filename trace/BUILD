load("//bazel:defs.bzl", "BARE", "morphic_library")

genrule(
    name = "assets",
    srcs = glob(["explorer/*"]),
    outs = ["explorer/assets.h"],
    cmd = "script=$(location explorer/embed.sh); sh $$script $@ $$(dirname $$script)",
)

morphic_library(
    name = "trace",
    srcs = glob(["**/*.cc"]),
    hdrs = glob(["**/*.h"]) + ["explorer/assets.h"],
    copts = BARE,
    linkopts = ["-pthread"],
    visibility = ["//:users_of_trace"],
    deps = [
        "//ic",
        "//runtime",
        "@abseil-cpp//absl/container:flat_hash_map",
        "@abseil-cpp//absl/container:node_hash_set",
        "@abseil-cpp//absl/functional:function_ref",
        "@abseil-cpp//absl/strings",
        "@abseil-cpp//absl/strings:str_format",
        "@abseil-cpp//absl/types:span",
        "@rapidjson",
    ],
)
