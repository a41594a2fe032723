load("@rules_cc//cc:defs.bzl", "cc_library")
load("//bazel:defs.bzl", "BARE", "morphic_library")

# Users include <morphic/morphic.h>, <morphic/objects.h> and <morphic/trace.h>. The headers behind
# those are "morphic/capi/...", like any other folder's.
[
    cc_library(
        name = name,
        hdrs = [name + ".h"],
        include_prefix = "morphic",
        strip_include_prefix = "/capi",
        visibility = ["//visibility:public"],
        deps = deps,
    )
    for name, deps in {
        "morphic": [":caches_level"],
        "objects": [
            ":morphic",
            ":objects_level",
        ],
        "trace": [
            ":morphic",
            ":recorder",
        ],
    }.items()
]

morphic_library(
    name = "caches_level",
    srcs = glob(["*.cc"]),
    hdrs = glob(
        [
            "*.h",
            "internal/*.h",
        ],
        exclude = [
            "morphic.h",
            "objects.h",
            "trace.h",
        ],
    ),
    copts = BARE,
    deps = [
        "//ic",
        "//runtime",
    ],
)

morphic_library(
    name = "objects_level",
    srcs = glob(["objects/*.cc"]),
    hdrs = glob(["objects/**/*.h"]),
    copts = BARE,
    deps = [
        ":caches_level",
        "//objects",
    ],
)

morphic_library(
    name = "recorder",
    srcs = ["trace/recorder.cc"],
    hdrs = ["trace/recorder.h"],
    copts = BARE,
    deps = [
        ":caches_level",
        "//trace",
    ],
)

morphic_library(
    name = "version",
    hdrs = ["version.h"],
    visibility = ["//js:engine"],
)
