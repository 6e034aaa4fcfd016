"""A pass over TOML before `tomllib` reads it, for what `tomllib` does not do.

It notes the line of every key, mends what can mean only one thing (`Turns`, `TRUE`), holds the
limits, and names the slips that people make. Whatever else is wrong is left to `tomllib`.
"""

import json
import re
import tomllib
from bisect import bisect_left
from collections import Counter
from functools import lru_cache
from typing import NoReturn

from rules.core.names import fold, quoted
from scenarios.mistakes import Place, ScenarioError

MAX_DEPTH = 10
MAX_VALUES = 10_000
MAX_DIGITS = 9
MAX_KEY = 100
MAX_TEXT = 5_000

_SPACE = re.compile(r"[ \t]*")
_GAP = re.compile(r"(?:\s|#.*)*+")
_END_OF_LINE = re.compile(r"[ \t]*(?:#.*)?$", re.MULTILINE)
_CLOSING_BRACE = re.compile(r"[ \t]*}")
_NEXT_ENTRY = re.compile(r"""\Z|[\w. -]++=|"[^"\n]*+" *=|\[\[?[^\W\d][^,\n]*$""", re.MULTILINE)
_BARE_KEY = re.compile(r"[\w-]++(?:[ \t]++[\w-]++)*+")
_BARE_VALUE = re.compile(r"[^,\]}#\n]*")
_SHORT_TEXT = re.compile(r""" "(?:[^"\\\n]|\\.)*+" | '[^'\n]*+' """, re.VERBOSE)
_LONG_TEXT = re.compile(r'"""(?:[^\\]|\\.)*?"{3,5}' + r"|'''.*?'{3,5}", re.DOTALL)
_WHOLE_NUMBER = re.compile(r"[-+−–]?[0-9]++(?:_[0-9]++)*+")
_LIKE_A_NUMBER = re.compile(r"[-+−–]?[.0-9][0-9.,_' ]*")
_THOUSANDS = re.compile(r",[0-9]++(?![0-9]*\s*=)")
_CURLY_QUOTES = re.compile("[“”„‘’«»]")

_STRAIGHTEN = (
    'It has a curly quote, as a word processor types them. Use straight ones: "like this".'
)
_PLAIN_DIGITS = "Write a whole number in plain digits, with no point, comma or space: 8500."


class Proof:
    """`text` is the mended file, line for line."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._breaks = [found.start() for found in re.finditer("\n", source)]
        self._at = 0
        self._lines: dict[Place, int] = {}
        self._defined: dict[Place, int] = {}
        self._spellings: dict[Place, str] = {}
        self._repeats = Counter[Place]()
        self._mended: list[str] = []
        self._copied = 0
        self._read_file()
        self.text = "".join(self._mended) + source[self._copied :]

    def line_of(self, place: Place) -> int | None:
        """Where this is written, or else the nearest table or list around it."""
        place = _folded(place)
        while place and place not in self._lines:
            place = place[:-1]
        return self._lines.get(place)

    # The grammar

    def _read_file(self) -> None:
        table: Place = ()
        self._take(_GAP)
        while self._at < len(self._source):
            if self._source.startswith("[", self._at):
                place = table = self._read_heading()
            else:
                place = self._read_pair(table)
            if self._take(_END_OF_LINE) is None:
                self._stumble("should not be here. Start a new line, or a comment with #.", place)
            self._take(_GAP)

    def _read_heading(self) -> Place:
        close = "]]" if self._source.startswith("[[", self._at) else "]"
        self._at += len(close)
        place = self._read_keys(())
        if not self._skip(close):
            self._refuse(f"This heading needs {close} at its end.", place)
        if close == "]]" and (key := _folded(place)) not in self._defined:
            self._repeats[key] += 1
            place = self._enter(place, self._repeats[key] - 1)
        self._define(place)
        return place

    def _read_pair(self, table: Place) -> Place:
        place = self._read_keys(table)
        if not self._skip("="):
            self._refuse("A key needs = and a value after it. A comment starts with #.", place)
        self._define(place)
        self._read_value(place)
        return place

    def _read_keys(self, place: Place) -> Place:
        while True:
            place = self._enter(place, self._read_key(place))
            if not self._skip("."):
                return place
            if repeats := self._repeats[_folded(place)]:
                place = (*place, repeats - 1)

    def _read_key(self, table: Place) -> str:
        self._take(_SPACE)
        start = self._at
        if literal := self._take(_SHORT_TEXT):
            key = self._unquote(literal, table)
        elif not (key := self._take(_BARE_KEY) or ""):
            self._stumble("is where a key should be. A comment starts with #.", table)
        if len(key) > MAX_KEY:
            self._refuse(f"A key may have at most {MAX_KEY} characters.", table)
        # However a table's name is spelled further down, it is the same table.
        key = self._spellings.setdefault(_folded((*table, key)), " ".join(key.lower().split()))
        self._mend(start, json.dumps(key, ensure_ascii=False))
        return key

    def _read_value(self, place: Place) -> None:
        if self._skip("["):
            self._read_list(place)
        elif self._skip("{"):
            self._read_braces(place)
        elif self._source.startswith(('"', "'"), self._at):
            self._read_text(place)
        else:
            self._read_word(place)

    def _read_list(self, place: Place) -> None:
        opened = self._line
        for index in range(MAX_VALUES):
            self._take(_GAP)
            if self._skip("]"):
                return
            if self._list_has_run_on():
                break
            self._read_value(self._enter(place, index))
            ended = self._line
            self._take(_GAP)
            if self._skip(",") or self._source.startswith("]", self._at):
                continue
            if self._list_has_run_on():
                break
            raise ScenarioError("A comma is missing after this item.", (*place, index), ended)
        raise ScenarioError("This list needs ] at its end.", place, opened)

    def _list_has_run_on(self) -> bool:
        """Whether what follows is the next key or heading, or the end of the file."""
        return bool(_NEXT_ENTRY.match(self._source, self._at))

    def _read_braces(self, place: Place) -> None:
        while not self._skip("}"):
            if _END_OF_LINE.match(self._source, self._at):
                self._refuse("A table in braces must end with } on the same line.", place)
            entry = self._read_pair(place)
            comma = self._at
            if self._skip(","):
                if _CLOSING_BRACE.match(self._source, self._at):
                    self._mend(comma, "")
            elif not _CLOSING_BRACE.match(self._source, self._at):
                self._refuse("A comma or } is missing after this value.", entry)

    def _read_text(self, place: Place) -> None:
        quotes = self._source[self._at] * 3
        long = self._source.startswith(quotes, self._at)
        line = self._line
        if (literal := self._take(_LONG_TEXT if long else _SHORT_TEXT)) is None:
            if long:
                self._refuse(f"This text needs {quotes} at its end.", place)
            if _CURLY_QUOTES.search(self._rest_of_line):
                self._refuse(_STRAIGHTEN, place)
            self._refuse(
                f"This text has no closing quote. Text of several lines goes between {quotes}.",
                place,
            )
        if len(literal) > MAX_TEXT:
            raise ScenarioError(f"A text may have at most {MAX_TEXT:,} characters.", place, line)
        if not long and re.match(r"\w", self._source[self._at : self._at + 1]):
            if _CURLY_QUOTES.search(literal):
                self._refuse(_STRAIGHTEN, place)
            self._refuse("A quote is missing, or one inside the text needs \\ before it.", place)

    def _read_word(self, place: Place) -> None:
        start = self._at
        word = (self._take(_BARE_VALUE) or "").rstrip()
        if word.lower() in {"true", "false"}:
            self._mend(start, word.lower())
        elif _WHOLE_NUMBER.fullmatch(word):
            if isinstance(place[-1], str) and _THOUSANDS.match(self._source, self._at):
                self._refuse(_PLAIN_DIGITS, place)
            if sum(map(str.isdigit, word)) > MAX_DIGITS:
                self._refuse(f"A number may have at most {MAX_DIGITS} digits.", place)
            self._mend(start, str(int(re.sub("[−–]", "-", word))))
        elif not word:
            self._refuse("The value is missing.", place)
        elif _CURLY_QUOTES.match(word):
            self._refuse(_STRAIGHTEN, place)
        elif _LIKE_A_NUMBER.fullmatch(word):
            self._refuse(_PLAIN_DIGITS, place)
        elif word.lower() in {"yes", "no", "on", "off"}:
            self._refuse(f"Write true or false in place of {quoted(word)}.", place)
        else:
            self._refuse(f'{quoted(word)} needs quotes around it: "like this".', place)

    # Keeping track

    def _enter(self, place: Place, step: str | int) -> Place:
        place = (*place, step)
        if len(place) > MAX_DEPTH:
            self._refuse(f"Tables and lists may be nested at most {MAX_DEPTH} deep.", place[:1])
        self._lines.setdefault(_folded(place), self._line)
        if len(self._lines) > MAX_VALUES:
            self._refuse(f"A scenario may hold at most {MAX_VALUES:,} values.", place[:1])
        return place

    def _define(self, place: Place) -> None:
        key = _folded(place)
        if key in self._defined or key in self._repeats:
            first = self._lines[key]
            self._refuse(f"This is already given on line {first}. Keep one of the two.", place)
        self._defined[key] = self._lines[key] = self._line

    def _unquote(self, literal: str, place: Place) -> str:
        try:
            return str(tomllib.loads(f"key = {literal}")["key"])
        except tomllib.TOMLDecodeError:
            self._refuse("A key cannot hold a backslash.", place)

    # Moving through the text

    @property
    def _line(self) -> int:
        return bisect_left(self._breaks, self._at) + 1

    @property
    def _rest_of_line(self) -> str:
        return self._source[self._at :].partition("\n")[0].strip()

    def _take(self, pattern: re.Pattern[str]) -> str | None:
        if found := pattern.match(self._source, self._at):
            self._at = found.end()
        return found[0] if found else None

    def _skip(self, mark: str) -> bool:
        self._take(_SPACE)
        if found := self._source.startswith(mark, self._at):
            self._at += len(mark)
        return found

    def _mend(self, start: int, replacement: str) -> None:
        """Put `replacement` for all that was read since `start`."""
        self._mended += self._source[self._copied : start], replacement
        self._copied = self._at

    def _stumble(self, complaint: str, place: Place) -> NoReturn:
        rest = self._rest_of_line
        self._refuse(
            _STRAIGHTEN if _CURLY_QUOTES.match(rest) else f"{quoted(rest)} {complaint}", place
        )

    def _refuse(self, cause: str, place: Place) -> NoReturn:
        raise ScenarioError(cause, place, self._line)


@lru_cache(maxsize=2048)
def _folded(place: Place) -> Place:
    if not place:
        return ()
    last = place[-1]
    return *_folded(place[:-1]), last if isinstance(last, int) else fold(last)
