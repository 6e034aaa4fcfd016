"""Shots and close combat, and all that follows from them."""
