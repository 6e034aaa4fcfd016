"""What a command is, and how one is carried out and completed for any front."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from typing import Any, NamedTuple

from bot.table.core import seats
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller
from bot.table.menus import Suggestion, unlabelled
from bot.table.messages import Message
from bot.table.wording import leading_number
from rules.core.names import fold

Typed = Mapping[str, str]
Offers = Iterable[Suggestion]
Source = Callable[[Referee, Caller, Typed], Awaitable[Offers]]
"""Suggests values for one option, given what has been typed in all of them.

The offers are read off the event loop, so slow ones should be `lazily` made.
"""


class Kind(Enum):
    """What a front hands over for an option."""

    TEXT = auto()
    SWITCH = auto()
    NUMBER = auto()
    PERSON = auto()
    """His id and his name."""
    CHANNEL = auto()
    """The caller, as he would be there."""
    FILE = auto()
    """An `Upload`."""
    GAME = auto()
    """Text that names a game. It goes into the caller, and is not passed on."""


class Upload(NamedTuple):
    size: int
    read: Callable[[], Awaitable[bytes]]


class Who(Enum):
    ANYONE = auto()
    PLAYER = auto()
    GM = auto()


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    description: str
    suggest: Source | None = None
    kind: Kind = Kind.TEXT
    required: bool = False
    default: object = None
    choices: Sequence[str] = ()
    least: int | None = None
    most: int | None = None


def switch(name: str, description: str) -> Option:
    return Option(name, description, kind=Kind.SWITCH, default=False)


def number(
    name: str, description: str, least: int, most: int | None, default: int | None = None
) -> Option:
    return Option(name, description, kind=Kind.NUMBER, default=default, least=least, most=most)


_SHARE = switch("share", "Show the answer to the whole channel")


@dataclass(frozen=True, slots=True)
class Command:
    """`calls` is given the referee, the caller, and each of `takes` in order."""

    name: str
    """One word, or a group's and its own."""
    description: str
    calls: Callable[..., Awaitable[Message]]
    takes: Sequence[Option] = ()
    who: Who = Who.ANYONE
    private: bool = True
    """If not, the answer is still private unless the caller asks to share it."""
    anywhere: bool = False
    """It needs no server."""
    one_game: bool = False
    """It reaches no further than the caller's game, so it works on that game's page.

    One for the game's players or its GM is taken to, whatever this says.
    """
    for_spectators: bool = False
    """Though it is private, it needs to know nothing of who asks."""
    unnamed: int = 1
    """How many options a typed line may give without their names, besides any required ones."""

    @property
    def options(self) -> list[Option]:
        """As a person is offered them."""
        offered = [*self.takes, *([] if self.private else [_SHARE])]
        return sorted(offered, key=lambda option: not option.required)

    async def run(self, referee: Referee, caller: Caller, given: Mapping[str, Any]) -> Message:
        values = {option.name: _value(option, given.get(option.name)) for option in self.options}
        caller = await self._admit(referee, caller, values)
        passed = (values[option.name] for option in self.takes if option.kind is not Kind.GAME)
        answer = await self.calls(referee, caller, *passed)
        return replace(answer, shared=caller.shares)

    async def complete(
        self,
        referee: Referee,
        caller: Caller,
        option: Option,
        typed: Typed,
        most: int | None = None,
        longest: int | None = None,
    ) -> list[Suggestion]:
        """The suggestions that fit what has been typed in an option, best first.

        Values over `longest` are left out before the list is cut to `most`.
        """
        if option.suggest is None:
            return [Suggestion(choice, choice) for choice in option.choices]
        typed = {name: unlabelled(text) for name, text in typed.items()}
        if option.kind is not Kind.GAME:
            caller = await self._admit(referee, caller, typed)
        offers = await option.suggest(referee, caller, typed)
        short = (offer for offer in offers if longest is None or len(offer.value) <= longest)
        return await referee.suggest(
            caller, partial(narrow, short, typed.get(option.name, ""), most)
        )

    async def _admit(self, referee: Referee, caller: Caller, values: Mapping[str, Any]) -> Caller:
        for option in self.takes:
            if option.kind is Kind.GAME and (named := values.get(option.name)):
                caller = replace(caller, game=leading_number(named) or 0)  # There is no game 0.
        if self.who is not Who.ANYONE:
            require = seats.require_gm if self.who is Who.GM else seats.own_chair
            require(await referee.find(caller), caller)
        return replace(caller, shares=values.get(_SHARE.name) is True)


def lazily(work: Callable[[], Offers]) -> Offers:
    yield from work()


def _value(option: Option, given: object) -> object:
    if given is None:
        return option.default
    return unlabelled(given) if option.suggest and isinstance(given, str) else given


def narrow(suggestions: Offers, typed: str, most: int | None = None) -> list[Suggestion]:
    """Those that hold every word typed, with the ones that begin with them first."""
    start = fold(typed.rpartition(";")[2])
    matches: dict[str, Suggestion] = {}
    for offer in suggestions:
        text = fold(" ".join(offer)) if start else ""
        if offer.value and all(word in text for word in start.split()):
            matches.setdefault(offer.value, offer)
        if not start and len(matches) == most:
            break
    best = sorted(matches, key=lambda value: not fold(value.rpartition(";")[2]).startswith(start))
    return [matches[value] for value in best[:most]]


class Reading(NamedTuple):
    command: Command
    typed: dict[str, str]
    """The text of each option given, in the order of the line."""
