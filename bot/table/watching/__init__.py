"""What anyone may ask of a game without changing it."""
