"""A person's time zone and quiet hours, as people type them."""

from datetime import datetime, timedelta

import pytest

from bot.store.records import Profile
from bot.table.club import profiles
from bot.table.club.quiet_hours import read_quiet_hours
from bot.table.club.zones import finding
from bot.table.club.zones.atlas import atlas
from bot.table.commands import controls
from bot.table.commands.command import narrow
from bot.table.core.hours import HOUR, next_waking
from bot.table.core.offsets import time_zone
from bot.table.core.sitting import Caller
from bot.table.menus import unlabelled
from rules.core import Ambiguous, Refusal
from tests.support.hall import NEW_YEAR

ANN = Caller(7, "Ann", 1, 1)


def zones(typed):
    return [place.zone for place in finding.find(typed)]


@pytest.mark.parametrize(
    ("zone", "spellings"),
    {
        "Asia/Kolkata": ["Delhi", "new delhi", "Bombay", "India"],
        "Asia/Shanghai": ["Beijing", "Xian"],
        "America/Los_Angeles": ["Seattle", "los ang", "Portland, OR", "Pacific Standard Time"],
        "America/New_York": ["EST", "edt", "america/new_york", "NYC", "Portland, Maine, USA"],
        "America/Toronto": ["London, Ontario"],
        "Europe/London": ["BST", "London", "UK"],
        "Europe/Berlin": ["CEST", "München", "Cologne", "Germany"],
        "Europe/Warsaw": ["Lodz", "Łódź"],
        "Europe/Athens": ["Athens"],
        "Europe/Istanbul": ["Istanbul"],
        "UTC-05:00": ["UTC-5", "gmt −05:00", "-5", "(UTC-0500)"],
        "UTC+05:30": ["+5:30", "UTC+5.5", "+0530", "GMT+5.30"],
        "UTC+05:45": ["+5:45", "+5.75"],
        "UTC": ["utc", "GMT+0"],
    }.items(),
)
def test_a_zone_is_found_by_what_people_call_it(zone, spellings):
    assert [zones(typed) for typed in spellings] == [[zone]] * len(spellings)


@pytest.mark.parametrize(
    ("typed", "some"),
    [
        ("IST", {"Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"}),
        ("CST", {"America/Chicago", "Asia/Shanghai"}),
        ("GMT", {"UTC", "Europe/London"}),
        ("Birmingham", {"Europe/London", "America/Chicago"}),
        ("Australia", {"Australia/Sydney", "Australia/Brisbane", "Australia/Perth"}),
    ],
)
def test_a_name_with_several_meanings_gives_them_all(typed, some):
    assert some <= set(zones(typed))


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("Berlim", "Did you mean Europe/Berlin"),
        ("AMST", "not a time zone"),
        ("5", "not a time zone"),
        ("", "not a time zone"),
        ("UTC+15", "no offset"),
        ("+5:75", "no offset"),
        ("x" * 101, "at most 100"),
    ],
)
def test_no_zone_is_guessed(typed, why):
    with pytest.raises(Refusal, match=why):
        finding.find(typed)


def test_est_keeps_its_summer_time():
    [zone] = zones("EST")
    assert datetime(2026, 7, 1, tzinfo=time_zone(zone)).utcoffset() == timedelta(hours=-4)


def test_every_zone_that_can_be_offered_can_be_chosen():
    indexes = atlas().cities, atlas().abbreviations
    for zone in {place.zone for index in indexes for places in index.values() for place in places}:
        assert zones(zone) == [zone]


@pytest.mark.parametrize(
    ("typed", "zone"),
    [("seatt", "America/Los_Angeles"), ("bombay", "Asia/Kolkata"), ("+5.75", "UTC+05:45")],
)
def test_the_first_suggestion_fits_and_its_label_is_understood(typed, zone):
    first = narrow(finding.suggest(typed), typed)[0]
    assert [first.value] == zones(unlabelled(first.label)) == [zone]


def test_quiet_hours_are_kept_by_an_offset():
    profile = Profile(zone="UTC+05:30", quiet=(23 * 60, 7 * 60))
    assert next_waking(profile, NEW_YEAR) == NEW_YEAR + 1.5 * HOUR


async def test_the_answer_gives_the_local_time_and_the_length_of_the_night(hall):
    answer = await profiles.update(hall.referee, ANN, "Delhi", "11-7am")
    assert "(Delhi, India), where it is now **05:30** on Thursday" in answer.text
    assert "**23:00 to 07:00**, 8 h a day" in answer.text


async def test_an_ambiguous_zone_is_asked_about_and_the_rest_is_kept(hall):
    question = await profiles.update(hall.referee, ANN, "IST", "12-8")
    assert await hall.referee.profile(ANN.user) == Profile(quiet=(0, 480))
    assert [button.label for button in question.buttons] == ["India", "Ireland", "Israel"]
    await controls.press(hall.referee, ANN, question.buttons[2].control, [])
    assert await hall.referee.profile(ANN.user) == Profile(zone="Asia/Jerusalem", quiet=(0, 480))


async def test_a_stored_zone_without_summer_time_still_works_and_says_so(hall):
    await hall.referee.store.people.save(ANN.user, Profile(zone="EST"))
    answer = await profiles.update(hall.referee, ANN)
    assert "**19:00** on Wednesday. It has no summer time" in answer.text


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        ("11-7am", (23, 7)),
        ("12-8", (0, 8)),
        ("11:00-07:00", (23, 7)),
        ("1-9", (1, 9)),
        ("10pm-11", (22, 11)),
        ("midnight till 8", (0, 8)),
        ("from 11:30 p.m. to 7 a.m.", (23.5, 7)),
        (" 10pm to 7 AM ", (22, 7)),
        ("22:30-07:00", (22.5, 7)),
        ("2300–0630", (23, 6.5)),
        ("22h30-7h", (22.5, 7)),
        ("0-8", (0, 8)),
        ("9-17", (9, 17)),
        ("9am-5", (9, 17)),
        ("2-4pm", (14, 16)),
        ("11am-7am", (11, 7)),
    ],
)
def test_quiet_hours_are_a_night_unless_they_say_otherwise(typed, hours):
    assert read_quiet_hours(typed) == (hours[0] * 60, hours[1] * 60)


def test_quiet_hours_can_be_turned_off():
    assert read_quiet_hours("Off") is None


def test_hours_that_are_no_night_either_way_are_asked_about():
    with pytest.raises(Ambiguous, match="8am-12pm or 8pm-12am"):
        read_quiet_hours("8-12")


@pytest.mark.parametrize("typed", ["", "night", "25-7", "22:61-7", "7-7", "13pm-7am", "10am-7am"])
def test_other_quiet_hours_are_refused(typed):
    with pytest.raises(Refusal, match="hours"):
        read_quiet_hours(typed)
