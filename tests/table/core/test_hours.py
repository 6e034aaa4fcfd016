from datetime import datetime
from zoneinfo import ZoneInfo

from hypothesis import given
from hypothesis import strategies as st

from bot.store.records import Profile
from bot.table.core.hours import DAY, HOUR, deadline, next_waking, waking_time

BERLIN = Profile(zone="Europe/Berlin", quiet=(22 * 60, 7 * 60))


def at(text, zone="Europe/Berlin"):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone)).timestamp()


def test_a_ping_at_night_waits_for_the_morning():
    assert next_waking(BERLIN, at("2026-01-05 23:30")) == at("2026-01-06 07:00")
    assert next_waking(BERLIN, at("2026-01-06 03:00")) == at("2026-01-06 07:00")
    assert next_waking(BERLIN, at("2026-01-06 12:00")) == at("2026-01-06 12:00")


def test_the_night_on_which_summer_time_begins_is_an_hour_shorter():
    dusk = at("2026-03-28 22:00")
    assert next_waking(BERLIN, dusk) - dusk == 8 * HOUR


def test_days_away_that_end_at_night_last_until_the_morning():
    away = BERLIN.model_copy(update={"away_until": at("2026-01-09 23:00")})
    assert next_waking(away, at("2026-01-05 12:00")) == at("2026-01-10 07:00")


def test_a_clock_stops_for_the_night_and_for_an_outage():
    start, outage = at("2026-01-05 20:00"), (at("2026-01-06 06:00"), at("2026-01-06 09:00"))
    assert deadline(BERLIN, start, 6 * HOUR, []) == at("2026-01-06 11:00")
    assert deadline(BERLIN, start, 6 * HOUR, [outage]) == at("2026-01-06 13:00")


@given(
    zone=st.sampled_from(["America/Los_Angeles", "Europe/Berlin", "Australia/Lord_Howe", "UTC"]),
    dusk=st.integers(0, 1439),
    length=st.integers(1, 1200),
    start=st.integers(0, 366 * DAY),
    seconds=st.integers(1, 7 * DAY),
)
def test_hours_agree_with_the_clock_on_the_wall(zone, dusk, length, start, seconds):
    profile = Profile(zone=zone, quiet=(dusk, (dusk + length) % 1440))
    start += at("2026-01-01")
    local = datetime.fromtimestamp(next_waking(profile, start), ZoneInfo(zone))
    assert (local.hour * 60 + local.minute - dusk) % 1440 >= length
    assert waking_time(profile, start, deadline(profile, start, seconds, []), []) == seconds
