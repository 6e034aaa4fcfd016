"""The card-and-dice battle system."""
