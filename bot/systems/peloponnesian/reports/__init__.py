"""Where the war stands, and what a stretch of it came to."""
