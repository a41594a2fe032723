local_repository(
    name = "morphic",
    path = "/path/to/morphic",
)

load("@morphic//bazel:deps.bzl", "morphic_deps")

morphic_deps()
