"""Where the pieces and cards are, and the simplest ways in which that changes."""
