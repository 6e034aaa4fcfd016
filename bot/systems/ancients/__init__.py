"""The words, menus and pictures of the card-and-dice battles, such as 300 Spartans."""

from bot.systems.ancients.system import AncientsSystem

__all__ = ["AncientsSystem"]
