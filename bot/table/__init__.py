"""The game master, free of Discord: seats, steps, drafts, undo, overrides and clocks."""
