"""The game master and the ways to reach it."""
