# Anyone may use a layer but the layers that must not know it. docs/architecture.md has the order.

[
    package_group(
        name = "users_of_" + layer,
        packages = ["public"] + ["-//" + lower for lower in forbidden],
    )
    for layer, forbidden in {
        "elements": [
            "heap",
            "ic",
            "runtime",
            "trace",
        ],
        "heap": [
            "ic",
            "runtime",
            "trace",
        ],
        "ic": [
            "elements",
            "heap",
            "runtime",
        ],
        "objects": [
            "elements",
            "heap",
            "ic",
            "runtime",
            "trace",
        ],
        "trace": [
            "elements",
            "heap",
            "ic",
            "objects",
            "runtime",
        ],
    }.items()
]
