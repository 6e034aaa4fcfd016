"""A number that a GM edits: "10" or "=10" sets it, "+10" adds, and "minus 10" takes away."""

import re
from dataclasses import dataclass

from rules.core.names import quoted
from rules.core.options import Edit
from rules.core.refusals import Ambiguous, Unreadable

_DIGITS = r"[0-9]{1,9}|[0-9]{1,3}(?:,[0-9]{3}){1,2}"
_AMOUNT = re.compile(
    rf"""(?: (?P<plus> \+=? | plus | add | up )
           | (?P<minus> -= | minus | subtract | down )
           | (?P<exactly> = | to | set\ to )?\ ?(?P<sign> [-+] )?
         )\ ?(?P<digits> {_DIGITS} )""",
    re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class LoggedEdit(Edit):
    """An edit played again from a log. There a bare sign can be part of the number that was set."""


def for_log(edit: Edit) -> tuple[str, str, str, bool]:
    """An edit in words that mean the same to a `LoggedEdit`."""
    value = re.sub(r"^\s*\+\s*(?=[0-9,]+\s*$)", "plus ", edit.value)
    return edit.field, edit.target, value, edit.triggers


def amount(text: str, now: int, signed: bool = False) -> int:
    """What a number that is `now` becomes. It is `signed` if it can be negative."""
    found = _AMOUNT.fullmatch(" ".join(re.sub("[−–—]", "-", text).lower().split()))
    if found is None:
        raise Unreadable(
            f"{quoted(text)} is not a whole number. Give one in digits, such as 3, or +1 to add."
        )
    number = int(found["digits"].replace(",", ""))
    if found["plus"]:
        return now + number
    if found["minus"]:
        return now - number
    if found["sign"] != "-":
        return number
    if found["exactly"]:
        return -number
    if signed and now:
        raise Ambiguous(
            f"It is {now:,} now, and can be negative. Type “minus {number}” to make it"
            f" {now - number:,}, or “=-{number}” to make it -{number:,}."
        )
    return now - number
