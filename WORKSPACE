workspace(name = "morphic")

load("//bazel:deps.bzl", "morphic_deps")

morphic_deps()
