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
        ],
        "heap": [
            "ic",
            "runtime",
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
        ],
    }.items()
]
