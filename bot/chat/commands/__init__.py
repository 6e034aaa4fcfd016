"""The slash commands. Each one only names its options and hands them to the table.

Discord shows a command's docstring as its description, and the `Args` as those of its options.
"""

from discord import app_commands

from bot.chat.commands import game, gm, looking, me, playing
from bot.chat.requests import Command
from bot.table.library import Library


def every(library: Library) -> list[Command | app_commands.Group]:
    shortcuts = [playing.shortcut(each) for system in library.systems for each in system.shortcuts]
    return [game.group, gm.group, me.group, *playing.COMMANDS, *shortcuts, *looking.COMMANDS]
