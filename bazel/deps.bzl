"""Dependencies for WORKSPACE users: the system's libraries, under their upstream labels."""

load(":pkg_config.bzl", "pkg_config_repository")

_ABSL = [
    "base:config",
    "base:core_headers",
    "container:btree",
    "container:flat_hash_map",
    "container:flat_hash_set",
    "container:inlined_vector",
    "container:node_hash_map",
    "container:node_hash_set",
    "cleanup:cleanup",
    "flags:config",
    "flags:flag",
    "flags:parse",
    "flags:usage",
    "functional:function_ref",
    "hash:hash",
    "numeric:int128",
    "status:status",
    "status:statusor",
    "strings:str_format",
    "strings:strings",
    "types:span",
]

# Where pkg-config's name is not "absl_" and the target's.
_ABSL_MODULES = {
    "flags:config": "absl_flags_config",
    "flags:flag": "absl_flags",
    "flags:parse": "absl_flags_parse",
    "flags:usage": "absl_flags_usage",
}

def _system(name, targets):
    if not native.existing_rule(name):
        pkg_config_repository(name = name, targets = targets)

# buildifier: disable=unnamed-macro
def morphic_deps():
    """Declares each library that the workspace has not declared itself."""
    _system("abseil-cpp", {"//absl/" + t: _ABSL_MODULES.get(t, "absl_" + t.split(":")[1]) for t in _ABSL})
    _system("double-conversion", {"//:double-conversion": "double-conversion"})
    _system("icu", {"//icu4c/source/common:common": "icu-uc", "//icu4c/source/i18n:collation": "icu-i18n"})
    _system("rapidjson", {"//:rapidjson": "RapidJSON"})
    _system("googletest", {"//:gtest": "gmock", "//:gtest_main": "gmock_main"})
    _system("google_benchmark", {"//:benchmark": "benchmark"})
