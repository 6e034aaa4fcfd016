"""Looking ahead for a player: odds, dangers and remedies. Nothing here changes a game."""
