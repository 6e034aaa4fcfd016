"""The time zones that someone's words could mean. The first call is slow: make it in a thread."""

import re
from itertools import chain, islice

from bot.table.club.zones.atlas import Place, atlas, city_key
from bot.table.core.offsets import fixed_zone
from bot.table.menus import Suggestion
from rules.core import Refusal, Unreadable
from rules.core.names import fold, quoted

LONGEST = 100
_MOST_SUGGESTED = 200
_ADVICE = "Give a large city near you, or an offset such as UTC-5 or +5:30."
_OFFSET = re.compile(r"(?:utc|gmt)?([-+])([0-9]{1,2}?)(?:[:.,h]?([0-9]{2})|[.,]([05]))?h?")
_FRACTIONS = {"5": 30, "25": 15, "50": 30, "75": 45}
_PADDING = re.compile(r"^the | (?:(?:standard|daylight|summer) )?time(?: ?zone)?$")


def find(text: str) -> list[Place]:
    """One place, or several if the words are ambiguous."""
    if len(text) > LONGEST:
        raise Unreadable(f"A time zone has at most {LONGEST} characters. {_ADVICE}")
    if offset := _offset(text):
        return [offset]
    key = fold(text)
    if places := atlas().places(text) or atlas().places(_PADDING.sub("", key)):
        return places
    # An abbreviation that is not known must not pass for the start of some city's name.
    if re.search(r"\d", key) or len(key) < (6 if text.isupper() else 4):
        raise Unreadable(f"{quoted(text)} is not a time zone that Keryx knows. {_ADVICE}")
    try:
        return atlas().places(atlas().names.find(text))
    except Unreadable:
        hint = f" Did you mean {near}?" if (near := atlas().names.nearest(text, 75)) else ""
        raise Unreadable(f"Keryx knows no city called {quoted(text)}.{hint} {_ADVICE}") from None


def _offset(text: str) -> Place | None:
    bare = re.sub("[−–]", "-", re.sub(r"[\s()]", "", text.lower()))
    if (found := _OFFSET.fullmatch(bare)) is None:
        return None
    part = found[3] or found[4] or "0"
    minutes = _FRACTIONS.get(part, int(part)) if re.search("[.,]", bare) else int(part)
    east = (int(found[2]) * 60 + minutes) * (-1 if found[1] == "-" else 1)
    if minutes > 59 or not -12 * 60 <= east <= 14 * 60:
        raise Unreadable(f"{quoted(text)} is no offset on Earth: they run from UTC-12 to UTC+14.")
    return Place(fixed_zone(east))


def suggest(text: str) -> list[Suggestion]:
    """What the words mean as they stand, and then the largest places that begin with them."""
    text = text[: LONGEST + 1]
    try:
        meant = find(text)
    except Refusal:
        meant = []
    key, known = city_key(text), atlas()
    begun = (
        place
        for index in (known.cities, known.abbreviations, known.regions)
        for name, places in index.items()
        if name.startswith(key)
        for place in places
    )
    namesakes = known.cities.get(city_key(text.partition(",")[0]), [])
    named = (place for name, place in known.zones.items() if key in name)
    return [
        *(_suggestion(place, text) for place in meant),
        *(Suggestion.of(place.zone, place.name) for place in namesakes),
        *(_suggestion(place, text) for place in islice(chain(begun, named), _MOST_SUGGESTED)),
    ]


def _suggestion(place: Place, text: str) -> Suggestion:
    """A front shows only the suggestions that hold what was typed: Mumbai, for "Bombay"."""
    holds = all(word in fold(f"{place.zone} {place.name}") for word in fold(text).split())
    return Suggestion.of(place.zone, place.name if holds else f"{place.name} ({text})".strip())
