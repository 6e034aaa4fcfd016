"""Slips in typing TOML: those that can mean only one thing are mended, and the rest are named."""

import re

import tomli

from rules.core.names import quoted
from scenarios.mistakes import ScenarioError

MAX_DIGITS = 9
MAX_TEXT = 5_000

_WHOLE_NUMBER = re.compile(r"[-+−–]?[0-9]++(?:_[0-9]++)*+")
_LIKE_A_NUMBER = re.compile(r"[-+−–]?[.0-9][0-9.,_' ]*")
_CURLY_QUOTE = re.compile("[“”„‘’«»]")

_STRAIGHTEN = (
    'It has a curly quote, as a word processor types them. Use straight ones: "like this".'
)
_COMPLAINTS = {
    "Expected '='": "A key needs = and a value after it. A comment starts with #.",
    "Expected ']'": "This heading needs ] at its end.",
    "Expected ']]'": "This heading needs ]] at its end.",
    "Expected newline": "{rest} should not be here. Start a new line, or a comment with #.",
    "Invalid (statement|init)": "{rest} is where a key should be. A comment starts with #.",
    "Invalid value": "The value is missing.",
    "Unclosed array": "A comma is missing after this item.",
    "Unclosed inline": "A comma or }} is missing after this value.",
    r"""Unterminated|Expected "'"|.*character '\\n'""": "A quote here is never closed.",
    "Cannot|Duplicate": "This key or table is already given further up. Keep one of the two.",
    "Unescaped|Invalid hex|Escaped": "A backslash in a text must be doubled.",
}


def mend_word(word: str) -> str:
    """A value without quotes, as TOML spells it."""
    if word.lower() in {"true", "false"}:
        return word.lower()
    if _WHOLE_NUMBER.fullmatch(word):
        if sum(map(str.isdigit, word)) > MAX_DIGITS:
            raise ScenarioError(f"A number may have at most {MAX_DIGITS} digits.")
        return str(int(re.sub("[−–]", "-", word)))
    if _LIKE_A_NUMBER.fullmatch(word):
        cause = "Write a whole number in plain digits, with no point, comma or space: 8500."
    elif word.lower() in {"yes", "no", "on", "off"}:
        cause = f"Write true or false in place of {quoted(word)}."
    elif word.startswith(('"""', "'''")):
        cause = f"This text needs {word[:3]} at its end."
    elif word.startswith(('"', "'")):
        cause = f"This text has no closing quote. Text of several lines goes between {word[0] * 3}."
    else:
        cause = f'{quoted(word)} needs quotes around it: "like this".'
    curly = _CURLY_QUOTE.search(word if word[0] in "\"'" else word[0])
    raise ScenarioError(_STRAIGHTEN if curly else cause)


def check_text(text: str, after: str) -> None:
    """A value in quotes, and whatever stands between it and the next."""
    if len(text) > MAX_TEXT:
        raise ScenarioError(f"A text may have at most {MAX_TEXT:,} characters.")
    if after[:1].isalnum():
        cause = "A quote is missing, or one inside the text needs \\ before it."
        raise ScenarioError(_STRAIGHTEN if _CURLY_QUOTE.search(text) else cause)


def explain(error: tomli.TOMLDecodeError) -> str:
    """The parser's complaint in an author's words."""
    rest = error.doc[error.pos :].partition("\n")[0]
    if _CURLY_QUOTE.match(rest):
        return _STRAIGHTEN
    for complaint, cause in _COMPLAINTS.items():
        if re.match(complaint, error.msg):
            return cause.format(rest=quoted(rest))
    return f"{error.msg}."
