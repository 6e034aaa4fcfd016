"""Around a game: its lobby, and each person's hours, games and data."""
