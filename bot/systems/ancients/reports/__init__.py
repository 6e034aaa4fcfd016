"""Where the battle stands, and what a stretch of it came to."""
