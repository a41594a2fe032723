load("//bazel:defs.bzl", "morphic_output_test")

morphic_output_test(
    name = "caches_only_test",
    prints = "^sum 2500; the site is polymorphic after 2 misses",
    program = "//examples:caches_only",
)
