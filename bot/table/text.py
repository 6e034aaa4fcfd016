"""Markdown that every game writes the same way."""

import re
import unicodedata
from collections.abc import Sequence

from rules.core import Roll

_MARKUP = re.compile(r"([\\*_~`|\[\]<>#])")
_LIST_MARK = re.compile(r"^(\d*)([-+]|(?<=\d)[.)])")
_UNSEEN = "\N{ZERO WIDTH SPACE}"


def one_line(text: str) -> str:
    """Someone's words without line breaks, control codes or marks that turn text around."""
    return "".join(
        c for c in " ".join(text.split()) if unicodedata.category(c) not in {"Cc", "Cf", "Cs"}
    )


def plain(text: str) -> str:
    """Someone's words as one line of Markdown that cannot format, link or ping."""
    escaped = _LIST_MARK.sub(r"\1\\\2", _MARKUP.sub(r"\\\1", one_line(text)))
    return escaped.replace("@", f"@{_UNSEEN}").replace("://", f":{_UNSEEN}//")


def shown(roll: Roll, face_names: Sequence[str] = ()) -> str:
    """A roll as the channel reads it: "🎲 #33 **3 + 5**"."""
    if face_names:
        faces = ", ".join(face_names[face - 1] for face in roll.faces)
    else:
        faces = " + ".join(map(str, roll.faces))
    return f"🎲 #{roll.number} **{faces}**" + (" (set by the GM)" if roll.by_gm else "")


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def leading_number(text: str) -> int | None:
    """The number that opens a line of autocomplete, or that someone typed."""
    match = re.match(r"\W*(\d{1,9})\b", text)
    return int(match[1]) if match else None
