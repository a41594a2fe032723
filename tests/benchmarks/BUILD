load("//bazel:defs.bzl", "morphic_output_test")

# The benchmarks check their own sums. These run them briefly, and look at no time.
BRIEFLY = [
    "--benchmark_repetitions=1",
    "--benchmark_min_time=0.0001",
]

[
    morphic_output_test(
        name = "shapes_%s_test" % order,
        args = BRIEFLY + [
            "--benchmark_filter='^(Load|Store|Construct|Call|RunOnce)/'",
            "--shapes=1,3,300",
            "--objects=100",
            "--order=" + order,
        ],
        prints = "^  300 +megamorphic ",
        program = "//benchmarks:shapes",
    )
    for order in [
        "random",
        "cyclic",
        "skewed",
    ]
]

morphic_output_test(
    name = "strain_test",
    args = BRIEFLY + ["--benchmark_filter=Strain"],
    prints = "^  4_keys_10000_maps +0 misses once warm",
    program = "//benchmarks:shapes",
)

morphic_output_test(
    name = "bad_flag_test",
    args = ["--shapes=0"],
    prints = "--shapes lists numbers from 1",
    program = "//benchmarks:shapes",
    status = 1,
)

morphic_output_test(
    name = "objects_test",
    args = BRIEFLY + ["--benchmark_filter='/(100|10000)$$'"],
    prints = "^  10000 +24 bytes ",
    program = "//benchmarks:objects",
)

morphic_output_test(
    name = "elements_test",
    args = BRIEFLY + ["--benchmark_filter='^Kinds|/(100|10000)$$'"],
    prints = "^  10000 +ends packed ",
    program = "//benchmarks:elements",
)

morphic_output_test(
    name = "primes_test",
    args = BRIEFLY + ["--benchmark_filter=past_the_end"],
    prints = "^Primes: ",
    program = "//benchmarks:primes",
)

morphic_output_test(
    name = "c_interface_test",
    args = BRIEFLY,
    prints = "^  100 +megamorphic ",
    program = "//benchmarks:c_interface",
)

morphic_output_test(
    name = "frames_test",
    args = [
        "--graph_mb=2",
        "--frames=8",
        "--burst_mb=10",
    ],
    prints = "^Burst, survivors scattered one by one: ",
    program = "//benchmarks:frames",
)

morphic_output_test(
    name = "operations_test",
    args = ["--sizes=10"],
    prints = "^. dictionary: delete  *. *[0-9]",
    program = "//benchmarks:operations",
)

# buildifier: disable=native-sh-test
sh_test(
    name = "svg_test",
    srcs = ["svg_test.sh"],
    args = [
        "$(rootpath //benchmarks:chart)",
        "$(rootpath //benchmarks:shapes)",
    ],
    data = [
        "//benchmarks:chart",
        "//benchmarks:shapes",
        "//tests/js:expect.sh",
    ],
)
