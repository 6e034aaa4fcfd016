"""From a file's bytes to clean text, whichever way an editor saved it."""

import re
import unicodedata
from collections.abc import Callable

import charset_normalizer

from scenarios.mistakes import ScenarioError

MAX_BYTES = 256 * 1024

Warn = Callable[[str], object]
"""Takes a sentence for the file's author."""

_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_SAVE_AS_TEXT = "Save it as plain text (UTF-8)."
_OTHER_FILES = {
    b"PK\x03\x04": "a Word document or another zipped file",
    b"\xd0\xcf\x11\xe0": "a Word or Excel document",
    b"{\\rtf": "rich text (RTF)",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"<!DOCTYPE": "a web page",
    b"<!doctype": "a web page",
    b"<html": "a web page",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_LINE_END = re.compile(r"\r{0,2}\n|[\r\x85\u2028\u2029]")
_ODD_SPACE = re.compile(r"[^\S \t\n]")
_INVISIBLE = re.compile(r"[\x1a\xad\u200b\u200e\u200f\u2060\ufeff]")
# Normalising a run of accents takes quadratic time, so it is done in pieces, cut before ASCII.
_PIECE = re.compile(r".{1,100}(?![^\x00-\x7f])|.{1,100}", re.DOTALL)
_FENCED = re.compile(r"(\n*+)```\w*+(\n.*\n)```\n*+", re.DOTALL)


def to_text(data: bytes, warn: Warn) -> str:
    """Any file's text, or a refusal that says what the file is instead."""
    for start, kind in _OTHER_FILES.items():
        if data.startswith(start):
            raise ScenarioError(f"This file is {kind}. {_SAVE_AS_TEXT}")
    reading = charset_normalizer.from_bytes(
        data, cp_isolation=[*_UNICODE, "cp1252"], preemptive_behaviour=False
    ).best()
    if reading is None:
        raise ScenarioError(
            f"This file is not text, or is cut short or in an unknown encoding. {_SAVE_AS_TEXT}"
        )
    # Nothing tells Windows-1252 from its Greek or Cyrillic kin in a file that is mostly ASCII.
    if reading.encoding not in _UNICODE:
        warn(
            "The file is not Unicode, so it was read as Windows-1252 (Western European)."
            " If its letters look wrong, save it as UTF-8."
        )
    return str(reading)


def decode(data: bytes, warn: Warn) -> str:
    """A scenario file's text, clean."""
    check_size(len(data))
    text = clean(to_text(data, warn))
    # A scenario copied from a chat or a page may bring its code fence along.
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1] + fenced[2]
    if len(_CONTROL.findall(text)) > text.count("\n"):
        raise ScenarioError(f"This file is not text. {_SAVE_AS_TEXT}")
    if control := _CONTROL.search(text):
        raise ScenarioError(
            f"This line holds an invisible control code (U+{ord(control[0]):04X}). Type it again.",
            line=text.count("\n", 0, control.start()) + 1,
        )
    return text


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ScenarioError(f"A scenario file may be at most {MAX_BYTES // 1024} KB.")


def clean(text: str) -> str:
    """Undo the differences that an author cannot see. Every line keeps its number."""
    text = _ODD_SPACE.sub(" ", _LINE_END.sub("\n", _INVISIBLE.sub("", text)))
    text = "\n".join(line.rstrip() for line in text.split("\n"))
    return "".join(unicodedata.normalize("NFC", piece) for piece in _PIECE.findall(text))
