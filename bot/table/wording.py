"""Markdown that every game writes the same way."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import partial

from rules.core import Roll

_MARKUP = re.compile(r"([\\*_~`|\[\]<>#])")
_LIST_MARK = re.compile(r"^(\d*)([-+]|(?<=\d)[.)])")
_UNSEEN = "\N{ZERO WIDTH SPACE}"
_WORD = re.compile(r"\S+")
_DOT_IN_A_NAME = re.compile(r"\.(?=[^\W\d])")
_SET = " (set by the GM)"

_JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}\N{MONGOLIAN VOWEL SEPARATOR}"
_VISIBLE_FORMATS = "\u0600\u0601\u0602\u0603\u0604\u0605\u06dd\u070f\u0890\u0891\u08e2"
"""Arabic and Syriac signs that Unicode files with the invisible characters."""
_REGIONAL_FLAG = re.compile("(\N{WAVING BLACK FLAG}[\U000e0030-\U000e007a]{3,7}\N{CANCEL TAG})")


def one_line(text: str) -> str:
    """Someone's words without line breaks, control codes or marks that turn text around."""
    text = " ".join(text.split())
    if text.isprintable():
        return text
    pieces = _REGIONAL_FLAG.split(text)
    pieces[::2] = map(_legible, pieces[::2])
    return "".join(pieces)


def _legible(text: str) -> str:
    """A joiner stays beside an emoji or a letter that it can shape, and nowhere else."""
    return "".join(
        c
        for before, c, after in zip(f" {text}", text, f"{text[1:]} ", strict=False)
        if not _hidden(c) or (c in _JOINERS and (_shapeable(before) or _shapeable(after)))
    )


def _hidden(c: str) -> bool:
    return unicodedata.category(c) in {"Cc", "Cf", "Cs"} and c not in _VISIBLE_FORMATS


def _shapeable(c: str) -> bool:
    return not c.isascii() and not _hidden(c)


def plain(text: str) -> str:
    """Someone's words as one line of Markdown that cannot format, link or ping."""
    escaped = _LIST_MARK.sub(r"\1\\\2", _MARKUP.sub(r"\\\1", one_line(text)))
    return _WORD.sub(_unlinked, escaped).replace("@", f"@{_UNSEEN}")


def _unlinked(word: re.Match[str]) -> str:
    """Discord links an invitation or a gift, such as discord.gg/x, even without its scheme."""
    text = word[0].replace("://", f":{_UNSEEN}//")
    if "/" in text or "www." in text.lower():
        return _DOT_IN_A_NAME.sub(f".{_UNSEEN}", text)
    return text


def shown(roll: Roll, face_names: Sequence[str] = (), between: str = " + ") -> str:
    """A roll as the channel reads it: "🎲 #33 **3 + 5**"."""
    faces = [face_names[face - 1] if face_names else str(face) for face in roll.faces]
    if not roll.by_chance:
        return f"🎲 #{roll.number} **{between.join(faces)}**" + _SET * roll.by_gm
    dice = (f"**{face}**" + _SET * (die not in roll.by_chance) for die, face in enumerate(faces))
    return f"🎲 #{roll.number} {(between or ' ').join(dice)}"


def joined(between: str, *parts: str) -> str:
    """Empty parts are left out, so a part that may not apply can be given as `"…" if … else ""`."""
    return between.join(filter(None, parts))


lines = partial(joined, "\n")
sentences = partial(joined, " ")
dotted = partial(joined, " · ")


def bullets(items: Iterable[str]) -> str:
    return lines(*(f"- {item}" for item in items if item))


def block_quote(*parts: str) -> str:
    return lines(*(f"> {line}" for part in parts for line in part.splitlines()))


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def tenths(chance: Fraction) -> str:
    """A percentage to a tenth of a point, but never rounded to a certainty."""
    if 0 < chance < Fraction(1, 1000):
        return "under 0.1%"
    if 0 < 1 - chance < Fraction(1, 1000):
        return "over 99.9%"
    return f"{float(chance) * 100:.1f}".removesuffix(".0") + "%"


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def leading_number(text: str) -> int | None:
    """The number that opens a line of autocomplete, or that someone typed."""
    match = re.match(r"\W*(\d{1,9})\b", text)
    return int(match[1]) if match else None
