"""Scenario files for The Peloponnesian War."""
