# buildifier: disable=native-sh-test
sh_test(
    name = "pebble_test",
    srcs = ["pebble_test.sh"],
    args = [
        "$(rootpath //examples/pebble:hashed)",
        "$(rootpath //examples/pebble)",
    ],
    data = [
        "changes.peb",
        "//examples/pebble",
        "//examples/pebble:hashed",
        "//examples/pebble:programs",
    ],
)
