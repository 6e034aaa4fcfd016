"""A length of time as people write it: "4", "36 hours", "two days" or "1d 12h"."""

import re
from fractions import Fraction

_LONGEST = 100
_UNITS = {
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), Fraction(1, 60)),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), Fraction(1)),
    **dict.fromkeys(("d", "day", "days"), Fraction(24)),
    **dict.fromkeys(("w", "wk", "week", "weeks"), Fraction(7 * 24)),
}
_COUNTING = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SPELLED = {"a": 1, "an": 1, "twelve": 12} | {word: n for n, word in enumerate(_COUNTING, 1)}
_NUMBER = r"[0-9]+(?:\.[0-9]+)?"
_PART = re.compile(rf"({_NUMBER})[ -]?({'|'.join(_UNITS)})(?![a-z]),? ?(?:and )?")


def read_hours(text: str) -> Fraction | None:
    """The hours that the words come to, or None if they are no length of time."""
    if len(text) > _LONGEST:
        return None
    words = " ".join(str(_SPELLED.get(word, word)) for word in text.lower().split())
    if re.fullmatch(_NUMBER, words):
        return Fraction(words)
    if not words or _PART.sub("", words):
        return None
    return sum((Fraction(n) * _UNITS[unit] for n, unit in _PART.findall(words)), Fraction())
