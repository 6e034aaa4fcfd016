"""Forgiving names: any case, known spellings, a unique prefix, and a hint after a near miss."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Generic, TypeVar

from rapidfuzz import fuzz, process

from rules.core.refusals import Ambiguous, Unreadable

T = TypeVar("T")

_LONGEST_ECHO = 40


def fold(text: str) -> str:
    """Drop case, accents, punctuation and spare spaces."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(c for c in letters if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", bare))


def quoted(text: str) -> str:
    """Someone's words, cut short, for a message that answers them."""
    text = " ".join(text.split())
    return f"“{text[:_LONGEST_ECHO]}…”" if len(text) > _LONGEST_ECHO else f"“{text}”"


def listing(names: Iterable[str], joiner: str = "and", most: int = 12) -> str:
    """Join names as prose: "a, b and c"."""
    items = list(names)
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} more"]
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


class Names(Generic[T]):
    """Finds things by what people call them. A thing's first spelling is the one shown."""

    def __init__(self, what: str, spellings: Mapping[T, Sequence[str]]) -> None:
        self._what = what
        self._shown = {thing: names[0] for thing, names in spellings.items()}
        self._things = {fold(name): thing for thing, names in spellings.items() for name in names}

    def __iter__(self) -> Iterator[T]:
        return iter(self._shown)

    def shown(self, thing: T) -> str:
        return self._shown[thing]

    def exactly(self, text: str) -> T | None:
        """The thing with this whole name, in any case or known spelling."""
        return self._things.get(fold(text))

    def find(self, text: str) -> T:
        """The thing with this name or unique prefix, or a `Refusal` with a suggestion."""
        key = fold(text)
        if key in self._things:
            return self._things[key]
        starts = list(dict.fromkeys(t for n, t in self._things.items() if n.startswith(key)))
        if key and len(starts) == 1:
            return starts[0]
        if key and starts:
            options = listing((self._shown[thing] for thing in starts), "or")
            raise Ambiguous(f"{quoted(text)} could be {options}. Type more of the name.")
        raise self.unknown(text)

    def unknown(self, text: str) -> Unreadable:
        """The refusal for a name that is not here."""
        key = fold(text)[:100]
        problem = (
            f"There is no {self._what} called {quoted(text)}." if key else f"Name the {self._what}."
        )
        if near := process.extractOne(key, list(self._things), scorer=fuzz.ratio, score_cutoff=60):
            return Unreadable(f"{problem} Did you mean {self._shown[self._things[near[0]]]}?")
        if not self._shown:
            return Unreadable(f"{problem} There is none to choose from.")
        return Unreadable(f"{problem} Choose from {listing(self._shown.values(), 'or')}.")
