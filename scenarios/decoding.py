"""From a file's bytes to clean text, whichever way an editor saved it."""

import codecs
import re
import unicodedata

from scenarios.mistakes import ScenarioError

MAX_BYTES = 256 * 1024

_SAVE_AS_TEXT = "Save the scenario as plain text (UTF-8)."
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
# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_LINE_END = re.compile(r"\r{0,2}\n|[\r\x85\u2028\u2029]")
_ODD_SPACE = re.compile(r"[^\S \t\n]")
_INVISIBLE = re.compile(r"[\x1a\xad\u200b\u200e\u200f\u2060\ufeff]")
# Normalising a run of accents takes quadratic time, so it is done in pieces, cut before ASCII.
_PIECE = re.compile(r".{1,100}(?![^\x00-\x7f])|.{1,100}", re.DOTALL)
_FENCED = re.compile(r"(\n*+)```\w*+(\n.*\n)```\n*+", re.DOTALL)
# Read as Windows-1252, Greek or Cyrillic comes out as "Óðáñôç", and Mac Roman as "SpartaÕs".
_GARBLED = re.compile(r"[À-ÿ]{4}|[a-z][À-ÞŠŒŽŸ]|[ÂÃ][^\x00-\x7f]|â€|\ufffd")


def decode(data: bytes) -> str:
    """A file's text, or a `ScenarioError` that says what the file is instead."""
    for start, kind in _OTHER_FILES.items():
        if data.startswith(start):
            raise ScenarioError(f"This file is {kind}. {_SAVE_AS_TEXT}")
    check_size(len(data))
    encoding = _encoding(data)
    text = _without_fence(clean(data.decode(encoding, "replace")))
    if len(_CONTROL.findall(text)) > text.count("\n"):
        raise ScenarioError(f"This file is not text. {_SAVE_AS_TEXT}")
    if encoding == "cp1252":
        if garbled := _GARBLED.search(text):
            raise ScenarioError(
                f"The file's encoding cannot be told from these letters. {_SAVE_AS_TEXT}",
                line=line_at(text, garbled.start()),
            )
    elif not _is_valid(data, encoding):
        raise ScenarioError(
            f"The file is {encoding.upper()}, but is damaged or cut short here. {_SAVE_AS_TEXT}",
            line=line_at(text, text.index("\N{REPLACEMENT CHARACTER}")),
        )
    if control := _CONTROL.search(text):
        raise ScenarioError(
            f"This line holds an invisible control code (U+{ord(control[0]):04X}). Type it again.",
            line=line_at(text, control.start()),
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


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def _without_fence(text: str) -> str:
    """A scenario copied from a chat or a page may bring its code fence along."""
    fenced = _FENCED.fullmatch(text)
    return fenced[1] + fenced[2] if fenced else text


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # Most of a scenario is ASCII, so without a mark UTF-16 shows as a zero in every other byte.
    for encoding, high_bytes in ("utf-16-le", data[1::2]), ("utf-16-be", data[::2]):
        if high_bytes.count(0) * 2 > len(high_bytes):
            return encoding
    return "utf-8" if _is_valid(data, "utf-8") else "cp1252"


def _is_valid(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True
