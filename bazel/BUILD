# The build's macros and repository rules.

config_setting(
    name = "unified",
    define_values = {"morphic_unified": "true"},
    visibility = ["//visibility:public"],
)
