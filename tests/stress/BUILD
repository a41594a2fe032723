load("//bazel:defs.bzl", "morphic_binary", "morphic_output_test", "morphic_test")

morphic_test(
    name = "stress_test",
    srcs = [
        "collisions_test.cc",
        "object_limits_test.cc",
        "script_limits_test.cc",
        "strike.h",
    ],
    deps = [
        "//elements",
        "//ic",
        "//js",
        "//js/builtins",
        "//js/realm",
        "//objects",
        "//runtime",
        "@abseil-cpp//absl/base:config",
        "@abseil-cpp//absl/container:flat_hash_set",
        "@abseil-cpp//absl/hash",
        "@abseil-cpp//absl/strings",
    ],
)

morphic_binary(
    name = "soak",
    srcs = ["soak.cc"],
    deps = [
        "//js",
        "@abseil-cpp//absl/strings",
    ],
)

morphic_output_test(
    name = "soak_test",
    args = ["300000"],
    prints = "memory is flat",
    program = ":soak",
)

# For ./run.
morphic_binary(
    name = "reach",
    srcs = ["reach.cc"],
    deps = [
        "//js",
        "//js:shell",
        "//js/interpreter",
    ],
)
