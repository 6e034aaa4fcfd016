"""Checking the export of a finished game, by playing it again."""
