"""The map itself, painted through a window at some scale."""
