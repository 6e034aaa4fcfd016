"""Quiet hours as people write them. Where "11-7" leaves out am and pm, it is a night."""

import re
from itertools import product

from rules.core import Ambiguous, Refusal, Unreadable
from rules.core.names import fold, listing, quoted

Hours = tuple[int, int]
"""From and until, in minutes after midnight."""

_DAY, _NOON, _DUSK, _DAWN = 24 * 60, 12 * 60, 18 * 60, 6 * 60
_MOST_HOURS = 20
_TIME = r"([0-9]{1,2}?)(?:[:.h]?([0-9]{2}))? ?(?:([ap])\.?(?:m\.?)?|h)?"
_SPAN = re.compile(rf"(?:from |between )?{_TIME} ?(?:[-–—−~]|to|until|till?|and) ?{_TIME}")


def read_quiet_hours(text: str) -> Hours | None:
    if fold(text) in {"off", "none", "no"}:
        return None
    words = " ".join(text.lower().split())
    words = re.sub("(12 ?)?midnight", "12am", re.sub("(12 ?)?(noon|midday)", "12pm", words))
    readings = _readings(found.groups()) if (found := _SPAN.fullmatch(words)) else []
    if not readings:
        raise Unreadable(
            f"{quoted(text)} is not a span of hours. Write it like 22:30-07:00, 11pm-7am, or off."
        )
    if len(readings) > 1:
        either = listing((_with_halves(hours) for hours in readings), "or")
        raise Ambiguous(f"The hours {quoted(text)} could be {either}. Type one of those.")
    if not length(readings[0]):
        raise Refusal("Those hours end when they begin. Add am and pm, as in 7pm-7am.")
    if length(readings[0]) > _MOST_HOURS * 60:
        raise Refusal(
            f"Quiet hours can last up to {_MOST_HOURS} hours a day. For longer, use days away."
        )
    return readings[0]


def length(hours: Hours) -> int:
    return (hours[1] - hours[0]) % _DAY


def _readings(parts: tuple[str, ...]) -> list[Hours]:
    """The likeliest meanings of an hour, minute and half of the day, twice over."""
    start, end = parts[:3], parts[3:]
    by_24 = any(not 1 <= int(hour) <= 12 for hour, _, _ in (start, end))
    spans = list(product(_times(start, by_24), _times(end, by_24)))
    if len(spans) < 2 or start == end:
        return spans[:1]
    if len(spans) == 2 and all(since >= _DUSK for since, _ in spans):
        return [span for span in spans if span[1] < _NOON]
    spans = [span for span in spans if 0 < length(span) <= _NOON]
    nights = [span for span in spans if span[0] < _DAWN or span[0] > span[1] > 0]
    return nights if len(nights) == 1 else spans


def _times(parts: tuple[str, ...], by_24: bool) -> list[int]:
    hour, minute, half = parts
    hours, minutes = int(hour), int(minute or 0)
    if hours > (12 if half else 24) or minutes > 59:
        return []
    morning = hours % 12 * 60 + minutes
    if half:
        return [morning + _NOON * (half == "p")]
    if by_24 or hour.startswith("0"):
        return [hours % 24 * 60 + minutes]
    return [morning, morning + _NOON]


def _with_halves(hours: Hours) -> str:
    return "-".join(
        f"{m // 60 % 12 or 12}{f':{m % 60:02}' if m % 60 else ''}{'am' if m < _NOON else 'pm'}"
        for m in hours
    )
