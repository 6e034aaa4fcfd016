"""A private copy of a position, imagined from one view and played with dice of its own.

`playing` moves from one stop to the next, a `copy` is a sandbox laid out like a game, `using`
carries out what its owner asks, and `showing` makes a message of it.
"""
