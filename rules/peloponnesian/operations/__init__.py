"""Raising an Expedition and marching it to its objective."""
