"""Finding a time zone from what a person calls it."""
