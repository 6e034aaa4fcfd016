"""Who holds what, and the simplest ways in which that changes."""
