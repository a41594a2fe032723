load("@bazel_tools//tools/build_defs/repo:git.bzl", "git_repository")

git_repository(
    name = "morphic",
    branch = "main",
    remote = "file:///path/to/morphic",
)

load("@morphic//bazel:deps.bzl", "morphic_deps")

morphic_deps()
