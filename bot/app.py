"""Wires the bot together."""
