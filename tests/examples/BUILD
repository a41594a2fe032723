load("//bazel:defs.bzl", "morphic_output_test")

morphic_output_test(
    name = "caches_only_test",
    prints = "^sum 2500; the site is polymorphic after 2 misses",
    program = "//examples:caches_only",
)

morphic_output_test(
    name = "object_model_test",
    prints = "^total 1001000 .SMI.; the boxes are packed tagged; ..area. is monomorphic",
    program = "//examples:object_model",
)

morphic_output_test(
    name = "object_model_c_test",
    prints = "^sum 7000 after 1 miss",
    program = "//examples:object_model_c",
)
