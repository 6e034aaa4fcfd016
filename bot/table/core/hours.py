"""When a person may be disturbed, and how much of his own time has passed."""

import heapq
import math
from collections.abc import Iterator, Sequence
from datetime import datetime, time, timedelta

from bot.store.records import Profile
from bot.table.core.offsets import time_zone

Span = tuple[float, float]

HOUR = 3600
DAY = 24 * HOUR
_BEFORE_DUSK = 5 * 60


def next_waking(profile: Profile, moment: float) -> float:
    """The first moment, from this one on, outside his quiet hours and days away."""
    return next(_waking(profile, moment, ()))[0]


def last_waking(profile: Profile, start: float, end: float) -> float:
    """The last moment between two at which he may be disturbed, or else the first after them."""
    last = None
    for since, until in _waking(profile, start, ()):
        if last is not None and since > end:
            break
        last = max(since, min(end, until - _BEFORE_DUSK))
    assert last is not None
    return last


def waking_time(profile: Profile, start: float, end: float, outages: Sequence[Span]) -> float:
    """The seconds between two moments during which his clock ran."""
    total = 0.0
    for since, until in _waking(profile, start, outages):
        if since >= end:
            break
        total += min(until, end) - since
    return total


def deadline(profile: Profile, start: float, seconds: float, outages: Sequence[Span]) -> float:
    """When a clock with this much left at `start` runs out."""
    spans = _waking(profile, start, outages)
    while True:
        since, until = next(spans)
        if seconds <= until - since:
            return since + seconds
        seconds -= until - since


def _waking(profile: Profile, start: float, outages: Sequence[Span]) -> Iterator[Span]:
    for since, until in heapq.merge([(0, profile.away_until)], outages, _nights(profile, start)):
        if since > start:
            yield start, since
        start = max(start, until)
    yield start, math.inf


def _nights(profile: Profile, start: float) -> Iterator[Span]:
    if profile.quiet is None:
        return
    zone = time_zone(profile.zone)
    begins, ends = profile.quiet
    midnight = datetime.combine(datetime.fromtimestamp(start, zone).date(), time(), zone)
    midnight -= timedelta(days=1)
    while True:
        dusk = midnight + timedelta(minutes=begins)
        dawn = midnight + timedelta(days=ends < begins, minutes=ends)
        # An hour that the change to or from summer time skips or repeats is taken as quiet.
        yield min(_readings(dusk)), max(_readings(dawn))
        midnight += timedelta(days=1)


def _readings(moment: datetime) -> Span:
    return moment.timestamp(), moment.replace(fold=1).timestamp()
