# Each folder has its own BUILD file; docs/architecture.md shows how they depend on each other.
