"""From a player's words to a legal action, or to the reason why there is none."""
