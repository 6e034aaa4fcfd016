"""What no TOML library does: note the line of every value, forgive `Home Edge`, and hold limits.

The grammar is left to `tomli`. A game's own file is stored unmended and read again at every load,
so whatever is forgiven once must always be.
"""

import json
import re
from collections import Counter
from io import StringIO
from typing import Any

import tomli

from rules.core.names import fold
from scenarios import slips
from scenarios.mistakes import Place, ScenarioError

MAX_DEPTH = 10
MAX_VALUES = 10_000
MAX_KEY = 100

_SHORT_TEXT = r"""(?!"{3}|'{3})(?:"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_LONG_TEXT = r"""(?s:"{3}(?:[^\\]|\\.)*?"{3,5}|'{3}.*?'{3,5})"""
_KEY = rf"(?:{_SHORT_TEXT}|[\w-]++(?:[ \t]++[\w-]++)*+)"
_KEYS = rf"{_KEY}(?:[ \t]*+\.[ \t]*+{_KEY}){{0,{MAX_DEPTH}}}+"
_THOUSANDS = r"(?<==)[ \t]*+[0-9]++,[0-9]++(?![ \t]*=)"
_TOKEN = re.compile(
    rf"""
      \#.*
    | ^ [ \t]*+ (?P<heading> (?P<brackets>\[\[?+) [ \t]*+ {_KEYS} ) [ \t\]]*+ (?!,)
    | (?:^|(?<=[{{,])) [ \t]*+ (?P<keys>{_KEYS}) [ \t]*+ [=:.]
    | (?P<open>[\[{{]) | (?P<close>[\]}}])
    | (?P<text> (?P<quoted>{_LONG_TEXT}|{_SHORT_TEXT}) (?P<after>[^,\]}}\#\n]*+) )
    | (?P<word> ["'].* | {_THOUSANDS} | [^\s,][^,\]}}\#\n]*+ )
    """,
    re.VERBOSE | re.MULTILINE,
)
_UNCLOSED = {"[": "This list needs ] at its end.", "{": "This table needs } at its end."}


class Proof:
    """One pass over a file's keys and values, as far as the first slip among them."""

    def __init__(self, source: str) -> None:
        self._lines: dict[Place, int] = {}
        self._spellings: dict[tuple[Place, str], str] = {}
        self._given: set[Place] = set()
        self._lengths = Counter[Place]()
        self._brackets: list[tuple[Place, str]] = []
        self._table: Place = ()
        self._place: Place = ()
        self._line = 1
        self._trail: list[tuple[int, Place, int]] = []
        """Where each token starts in the mended text, with its place and line."""
        self._mended = StringIO()
        self._slip = None
        try:
            self._read(source)
        except ScenarioError as slip:
            self._slip = ScenarioError(slip.cause, self._place, slip.line or self._line)

    def tables(self) -> dict[str, Any]:
        """What the file holds, or a `ScenarioError` for whichever slip comes first."""
        try:
            tables = tomli.loads(self._mended.getvalue())
        except tomli.TOMLDecodeError as error:
            if not self._slip or error.pos < len(error.doc):
                raise self._placed(error) from None
        if self._slip:
            raise self._slip
        return tables

    def line_of(self, place: Place) -> int | None:
        """Where this is written, or else the nearest table or list around it."""
        found: Place = ()
        for step in place:
            spelt = step if isinstance(step, int) else self._spellings.get((found, fold(step)), "")
            if (*found, spelt) not in self._lines:
                break
            found = (*found, spelt)
        return self._lines.get(found)

    def _placed(self, error: tomli.TOMLDecodeError) -> ScenarioError:
        before = (token for token in reversed(self._trail) if token[0] < error.pos)
        _, place, line = next(before, (0, (), 1))
        # A missing comma is noticed only at the next item, which may be lines below.
        if line != error.lineno and not error.msg.startswith("Unclosed"):
            place, line = (), error.lineno
        return ScenarioError(slips.explain(error), place, line)

    def _read(self, source: str) -> None:
        copied, after_key = 0, False
        for token in _TOKEN.finditer(source):
            if not (kind := token.lastgroup):
                continue
            stray_value = kind in {"open", "text", "word"} and not (after_key or self._in_list)
            if stray_value or (kind == "close" and not self._brackets):
                # `tomli` will say what is wrong, and needs no more than the rest of this line.
                source = source[: token.end()] + source[token.end() :].partition("\n")[0]
                break
            self._write(source[copied : token.start(kind)])
            mended = self._mend(kind, token)
            self._trail.append((self._mended.tell(), self._place, self._line))
            self._write(mended)
            copied, after_key = token.end(kind), kind == "keys"
        else:
            self._require_closed()
        self._write(source[copied:])

    def _write(self, text: str) -> None:
        self._mended.write(text)
        self._line += text.count("\n")

    def _mend(self, kind: str, token: re.Match[str]) -> str:
        """Go to a token's place, and spell it as TOML does."""
        around = self._brackets[-1][0] if self._brackets else self._table
        if kind == "heading" or (kind == "keys" and self._in_list):
            self._require_closed()
        elif kind != "close" and self._in_list:
            self._append(around)
        match kind:
            case "heading":
                keys = self._define((), token[kind], repeated=token["brackets"] == "[[")
                self._table = self._place
                return token["brackets"] + keys
            case "keys":
                return self._define(around, token[kind])
            case "word":
                return slips.mend_word(token[kind].strip())
            case "text":
                slips.check_text(token["quoted"], token["after"])
            case "open":
                self._brackets.append((self._place, token[kind]))
            case "close":
                self._place, _ = self._brackets.pop()
        return token[kind]

    @property
    def _in_list(self) -> bool:
        return bool(self._brackets) and self._brackets[-1][1] == "["

    def _define(self, table: Place, keys: str, *, repeated: bool = False) -> str:
        self._place = table
        spelt: list[str] = []
        for typed in re.findall(_KEY, keys):
            if spelt and (length := self._lengths[self._place]):
                self._place = (*self._place, length - 1)
            key = _unquote(typed)
            # However a table's name is spelled further down, it is the same table.
            key = self._spellings.setdefault((self._place, fold(key)), key)
            self._enter((*self._place, key))
            spelt.append(json.dumps(key, ensure_ascii=False))
        if self._place in self._given or (self._lengths[self._place] and not repeated):
            first = self._lines[self._place]
            raise ScenarioError(f"This is already given on line {first}. Keep one of the two.")
        if repeated:
            self._append(self._place)
        self._given.add(self._place)
        self._lines[self._place] = self._line
        return ".".join(spelt)

    def _append(self, place: Place) -> None:
        self._enter((*place, self._lengths[place]))
        self._lengths[place] += 1

    def _enter(self, place: Place) -> None:
        self._place = place
        self._lines.setdefault(place, self._line)
        if len(place) > MAX_DEPTH:
            raise ScenarioError(f"Tables and lists may be nested at most {MAX_DEPTH} deep.")
        if len(self._lines) > MAX_VALUES:
            raise ScenarioError(f"A scenario may hold at most {MAX_VALUES:,} values.")

    def _require_closed(self) -> None:
        if self._brackets:
            self._place, bracket = self._brackets[-1]
            raise ScenarioError(_UNCLOSED[bracket], line=self._lines[self._place])


def _unquote(key: str) -> str:
    if key.startswith(('"', "'")):
        try:
            key = tomli.loads(f"key = {key}")["key"]
        except tomli.TOMLDecodeError:
            raise ScenarioError("A key cannot hold a backslash.") from None
    if len(key) > MAX_KEY:
        raise ScenarioError(f"A key may have at most {MAX_KEY} characters.")
    return " ".join(key.lower().split())
