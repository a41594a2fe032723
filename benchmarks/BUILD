load("//bazel:defs.bzl", "morphic_binary", "morphic_library")

# The sweep and the tables, for anyone who wants to add a runtime as a column.
morphic_library(
    name = "harness",
    srcs = glob(["harness/*.cc"]),
    hdrs = glob(["harness/*.h"]),
    visibility = ["//visibility:public"],
    deps = [
        "@abseil-cpp//absl/flags:config",
        "@abseil-cpp//absl/flags:flag",
        "@abseil-cpp//absl/flags:parse",
        "@abseil-cpp//absl/flags:usage",
        "@abseil-cpp//absl/strings",
        "@abseil-cpp//absl/strings:str_format",
        "@abseil-cpp//absl/types:span",
        "@google_benchmark//:benchmark",
    ],
)

morphic_binary(
    name = "chart",
    srcs = ["chart_main.cc"],
    visibility = ["//tests:__subpackages__"],
    deps = [":harness"],
)

morphic_library(
    name = "adapters",
    hdrs = glob(["adapters/*.h"]),
    visibility = ["//visibility:public"],
    deps = [
        ":harness",
        "//ic",
        "@abseil-cpp//absl/container:flat_hash_map",
    ],
)

morphic_library(
    name = "cases",
    srcs = [
        "many_keys.cc",
        "run_once.cc",
        "short_lived.cc",
        "stub_cache_strain.cc",
    ],
    hdrs = ["cases.h"],
    deps = [":adapters"],
)

morphic_binary(
    name = "shapes",
    srcs = ["shapes_main.cc"],
    visibility = ["//tests:__subpackages__"],
    deps = [":cases"],
)

morphic_library(
    name = "object_model",
    hdrs = ["object_model.h"],
    deps = [
        ":harness",
        "//objects",
    ],
)

[
    morphic_binary(
        name = name,
        srcs = [name + "_main.cc"] + parts,
        visibility = ["//tests:__subpackages__"],
        deps = [":object_model"],
    )
    for name, parts in {
        "elements": [
            "array_building.cc",
            "element_reads.cc",
        ],
        "objects": [
            "construction.cc",
            "property_reads.cc",
        ],
        "primes": [],
    }.items()
]

morphic_binary(
    name = "c_interface",
    srcs = [
        "c_interface_main.cc",
        "c_reads.c",
        "c_reads.h",
    ],
    # Two loops of the same instructions must not differ by their place in a cache line.
    copts = ["-falign-functions=64"],
    visibility = ["//tests:__subpackages__"],
    deps = [
        ":harness",
        "//capi:morphic",
        "//ic",
    ],
)

morphic_binary(
    name = "frames",
    srcs = ["frames_main.cc"],
    visibility = ["//tests:__subpackages__"],
    deps = [
        ":object_model",
        "@abseil-cpp//absl/flags:flag",
        "@abseil-cpp//absl/flags:parse",
        "@abseil-cpp//absl/flags:usage",
        "@abseil-cpp//absl/strings",
        "@abseil-cpp//absl/strings:str_format",
    ],
)

morphic_library(
    name = "operation_cases",
    hdrs = glob(["operations/*.h"]),
    deps = [
        ":object_model",
        "//capi:objects",
        "@abseil-cpp//absl/container:flat_hash_map",
        "@abseil-cpp//absl/container:node_hash_set",
        "@abseil-cpp//absl/functional:function_ref",
    ],
)

morphic_binary(
    name = "operations",
    srcs = glob(["operations/*.cc"]),
    visibility = ["//tests:__subpackages__"],
    deps = [":operation_cases"],
)
