# The build's macros and repository rules.
