load("//bazel:defs.bzl", "morphic_test")

PROGRAM = [
    "operation.h",
    "random_program.h",
    "real_world.h",
]

morphic_test(
    name = "model_test",
    srcs = PROGRAM + [
        "model_test.cc",
        "naive_world.h",
    ],
    deps = [
        "//objects",
        "@abseil-cpp//absl/strings",
    ],
)

morphic_test(
    name = "threads_test",
    srcs = PROGRAM + ["threads_test.cc"],
    deps = [
        "//objects",
        "@abseil-cpp//absl/strings",
    ],
)

morphic_test(
    name = "objects_test",
    srcs = [
        "barriers_test.cc",
        "limits_test.cc",
        "properties_test.cc",
        "sites_test.cc",
        "slices_test.cc",
        "trimming_test.cc",
        "vm_fixture.h",
    ],
    deps = [
        "//objects",
        "//testing:objects",
        "//tests/heap:heap_fixture",
        "@abseil-cpp//absl/functional:function_ref",
        "@abseil-cpp//absl/strings",
    ],
)
