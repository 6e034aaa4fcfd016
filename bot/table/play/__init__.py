"""A player's move: its draft, its panel, its commands and his standing orders."""
