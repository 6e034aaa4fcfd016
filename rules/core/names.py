"""Forgiving names: any case, known spellings, a unique prefix, and a hint after a near miss.

Numbers are not forgiven: 4 is no prefix of 48, nor a slip for 5, nor the same as -4.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from rapidfuzz import fuzz, process

from rules.core.refusals import Ambiguous, Misspelt, Unreadable

T = TypeVar("T")

LONGEST_NAME = 300
_LONGEST_ECHO = 40
_WORD = re.compile(r"[^\W_]+")
_WORD_OR_NEGATIVE = re.compile(r"(?<![^\s(=])-(?=\d)[^\W_]+|[^\W_]+")
_NUMBER = re.compile(r"-?\d+")


def fold(text: str) -> str:
    """Drop case, accents, punctuation and spare spaces."""
    return " ".join(_WORD.findall(_bare(text)))


def _key(text: str) -> str:
    """Folded, but for the sign of a negative number."""
    return " ".join(_WORD_OR_NEGATIVE.findall(_bare(text).replace("−", "-")))


def _bare(text: str) -> str:
    # Letter by letter, since normalising a whole run of accents takes quadratic time.
    return text.lower() if text.isascii() else "".join(map(_bare_letter, text))


@lru_cache(maxsize=4096)
def _bare_letter(letter: str) -> str:
    parts = unicodedata.normalize("NFKD", letter.casefold())
    return "".join(part for part in parts if not unicodedata.combining(part))


def _begins(name: str, key: str) -> bool:
    """Whether `key` is the start of `name`, and does not stop inside one of its numbers."""
    return name.startswith(key) and not (key[-1].isdigit() and name[len(key) :][:1].isdigit())


def _may_be_meant(name: str, key: str) -> bool:
    """Whether a slip in `key` could be mended to `name` without guessing at a number."""
    numbers, typed = _NUMBER.findall(name), _NUMBER.findall(key)
    return numbers in ([], typed) or (not typed and len(key) > len("D10"))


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


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def nth(number: int) -> str:
    suffixes = {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{'th' if 10 < number % 100 < 14 else suffixes.get(number % 10, 'th')}"


class Names(Generic[T]):
    """Finds things by what people call them. A thing's first spelling is the one shown."""

    def __init__(self, what: str, spellings: Mapping[T, Sequence[str]]) -> None:
        self._what = what
        self._shown = {thing: names[0] for thing, names in spellings.items()}
        self._things = {_key(name): thing for thing, names in spellings.items() for name in names}

    def __iter__(self) -> Iterator[T]:
        return iter(self._shown)

    def shown(self, thing: T) -> str:
        return self._shown[thing]

    def exactly(self, text: str) -> T | None:
        """The thing with this whole name, in any case or known spelling."""
        return self._things.get(_key(text)) if len(text) <= LONGEST_NAME else None

    def find(self, text: str) -> T:
        """The thing with this name or unique prefix, or a `Refusal` with a suggestion."""
        if len(text) > LONGEST_NAME or not (key := _key(text)):
            raise self.unknown(text)
        if key in self._things:
            return self._things[key]
        starts = list(dict.fromkeys(t for n, t in self._things.items() if _begins(n, key)))
        if len(starts) == 1:
            return starts[0]
        if starts:
            options = listing((self._shown[thing] for thing in starts), "or")
            raise Ambiguous(f"{quoted(text)} could be {options}. Type more of the name.")
        raise self.unknown(text)

    def nearest(self, text: str, likeness: int = 60) -> str | None:
        """The name that was probably meant, if any is this many parts in 100 alike."""
        key = _key(text[:100])
        names = [name for name in self._things if _may_be_meant(name, key)]
        near = process.extractOne(key, names, scorer=fuzz.ratio, score_cutoff=likeness)
        return self._shown[self._things[near[0]]] if near else None

    def unknown(self, text: str) -> Unreadable:
        """The refusal for a name that is not here."""
        if len(text) > LONGEST_NAME:
            return Unreadable(
                f"{quoted(text)} is too long. Name the {self._what} in {LONGEST_NAME} characters"
                " at most."
            )
        problem = f"There is no {self._what} called {quoted(text)}."
        if not _key(text):
            problem = f"Name the {self._what}."
        if near := self.nearest(text):
            return Misspelt(f"{problem} Did you mean {near}?")
        if not self._shown:
            return Unreadable(f"{problem} There is none to choose from.")
        return Unreadable(problem, f"Choose from {listing(self._shown.values(), 'or')}.")
