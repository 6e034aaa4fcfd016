"""Rebellions, the northern states, and all else that follows a change of control."""
