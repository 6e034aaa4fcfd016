"""The words, menus and shortcuts of the Peloponnesian War's scenarios."""

from bot.systems.peloponnesian.system import PeloponnesianSystem

__all__ = ["PeloponnesianSystem"]
