"""Round robins: signing up, pairings, their games, and the table."""
