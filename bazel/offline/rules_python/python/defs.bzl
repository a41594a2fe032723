"""Stands in for rules_python, which Bazel loads but Morphic does not use."""

py_binary = native.py_binary  # buildifier: disable=native-py
py_test = native.py_test  # buildifier: disable=native-py
