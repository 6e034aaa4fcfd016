"""A profile's time zone: a name from the tz database, or a fixed offset such as "UTC+05:30"."""

import re
from datetime import timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

_FIXED = re.compile(r"UTC([-+])(\d\d):(\d\d)")


def fixed_zone(minutes_east: int) -> str:
    """The name under which an offset is stored."""
    return timezone(timedelta(minutes=minutes_east)).tzname(None)


def time_zone(name: str) -> tzinfo:
    if fixed := _FIXED.fullmatch(name):
        offset = timedelta(hours=int(fixed[2]), minutes=int(fixed[3]))
        return timezone(offset if fixed[1] == "+" else -offset)
    return ZoneInfo(name)
