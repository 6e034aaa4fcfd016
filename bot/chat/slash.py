"""The table's commands as slash commands, with autocomplete."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any, Literal

import discord
from discord import app_commands

from bot.chat.requests import Interaction, Request, caller_of, with_rights
from bot.table.commands import catalogue
from bot.table.commands.command import Command, Kind, Option, Upload
from bot.table.core.faults import report
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller
from bot.table.library import Library
from bot.table.messages import Message
from bot.table.wording import clip, one_line
from rules.core import Refusal

Slash = app_commands.Command[Any, ..., None]
_MOST_CHOICES = 25
_LONGEST_CHOICE = 100
_TYPES: dict[Kind, Any] = {
    Kind.SWITCH: bool,
    Kind.PERSON: discord.Member,
    Kind.CHANNEL: discord.TextChannel | discord.Thread,
    Kind.FILE: discord.Attachment,
}


def commands(library: Library) -> list[Slash | app_commands.Group]:
    tops: list[Slash | app_commands.Group] = []
    ordered = sorted(catalogue.every(library), key=_first_word)
    for word, members in groupby(ordered, _first_word):
        group = list(members)
        if word in catalogue.GROUPS:
            tops.append(top := app_commands.Group(name=word, description=catalogue.GROUPS[word]))
            for command in group:
                top.add_command(_slash(command))
        else:
            tops += map(_slash, group)
        tops[-1].guild_only = not any(command.anywhere for command in group)
    return tops


def _first_word(command: Command) -> str:
    return command.name.split()[0]


def _slash(command: Command) -> Slash:
    async def run(interaction: Interaction, **given: object) -> None:
        async def work(referee: Referee, caller: Caller) -> Message:
            values = {name: _for_the_table(interaction, caller, v) for name, v in given.items()}
            return await command.run(referee, caller, values)

        await Request(interaction).answer(work)

    # discord.py reads a command's options from its signature.
    parameter = partial(inspect.Parameter, kind=inspect.Parameter.POSITIONAL_OR_KEYWORD)
    options = [
        parameter(
            o.name, annotation=_type(o), default=inspect.Parameter.empty if o.required else None
        )
        for o in command.options
    ]
    callback: Callable[..., Any] = run
    run.__dict__["__signature__"] = inspect.Signature([parameter("interaction"), *options])
    app_commands.describe(**{option.name: option.description for option in command.options})(run)
    slash: Slash = app_commands.Command(
        name=command.name.split()[-1], description=command.description, callback=callback
    )
    for option in command.options:
        if option.suggest:
            slash.autocomplete(option.name)(_completer(command, option))
    return slash


def _type(option: Option) -> Any:
    if option.kind is Kind.NUMBER:
        return app_commands.Range[int, option.least, option.most]
    return Literal[tuple(option.choices)] if option.choices else _TYPES.get(option.kind, str)


def _for_the_table(interaction: Interaction, caller: Caller, value: object) -> object:
    match value:
        case discord.Member(bot=True):
            raise Refusal("That is a bot, which cannot use commands. Name a person.")
        case discord.Member():
            return value.id, value.display_name
        case discord.Attachment():
            return Upload(value.size, partial(_download, value))
        case discord.TextChannel() | discord.Thread() if isinstance(
            interaction.user, discord.Member
        ):
            in_thread, his = (
                isinstance(value, discord.Thread),
                value.permissions_for(interaction.user),
            )
            if not (his.send_messages_in_threads if in_thread else his.send_messages):
                raise Refusal("You may not post in that channel. Choose one where you may.")
            rights = value.permissions_for(value.guild.me)
            return with_rights(replace(caller, channel=value.id), rights, in_thread)
    return value


async def _download(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except discord.HTTPException:
        raise Refusal("Discord would not hand over the file. Attach it again.") from None


def _completer(command: Command, option: Option) -> Callable[..., Any]:
    async def complete(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
        typed = {name: str(value) for name, value in interaction.namespace if value}
        referee = interaction.client.service.referee
        try:
            found = await command.complete(
                referee, caller_of(interaction), option, typed, _MOST_CHOICES, _LONGEST_CHOICE
            )
        except Refusal:
            return []
        except Exception as error:
            report(error, "completing an option")
            return []
        return [
            app_commands.Choice(name=clip(one_line(label), _LONGEST_CHOICE) or value, value=value)
            for label, value in found
        ]

    return complete
