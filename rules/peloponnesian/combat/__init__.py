"""Battles and sieges."""
