package_group(
    name = "engine",
    packages = [
        "//js/...",
        "//tests/...",
    ],
)
