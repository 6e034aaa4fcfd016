"""One GameSystem for each engine: its wording, manual, panel, shortcuts and pictures."""
