"""Numbers as a GM types them: the turn clock, and edits that set or change."""

import pytest

from bot.app import LIBRARY
from bot.table.core import settings
from bot.table.core.hours import HOUR
from bot.table.gm import desk
from rules.core import Ambiguous, Edit, NoDice, Refusal
from rules.core.amounts import LoggedEdit, for_log


@pytest.mark.parametrize(
    ("clock", "spellings"),
    {
        "4h": ["4", "4h", " 4 HRS", "four hours", "240 minutes"],
        "2h": ["2h"],
        "1h": ["1", "an hour"],
        "36h": ["36 hours", "1.5 days", "1d12h", "1 day and 12 hours"],
        "48h": ["2 days", "2-day"],
        "168h": ["168", "a week"],
        "off": ["off", "None", "0"],
    }.items(),
)
def test_a_clock_is_any_whole_number_of_hours(clock, spellings):
    assert {settings.find_choice(settings.CLOCK.choices, typed) for typed in spellings} == {clock}


@pytest.mark.parametrize("typed", ["169", "8 days", "90 min", "1.5", "-4", "0h", "2 months", ""])
def test_another_clock_is_refused_with_the_range(typed):
    with pytest.raises(Refusal, match="1 to 168 whole hours"):
        settings.find_choice(settings.CLOCK.choices, typed)


def test_a_typed_clock_is_not_completed_to_another():
    assert list(settings.likely(settings.CLOCK, "2h")) == ["2h"]
    assert "24h" in settings.likely(settings.CLOCK, "")


async def test_a_clock_of_four_hours_is_set_and_shown(hall):
    war = await hall.start("corinthian-war")
    await war.ask(war.gm, desk.change_setting, "clock", "4", "")
    assert settings.clock_seconds(await war.table()) == 4 * HOUR
    assert "4 h of waking time" in (await war.ask(war.gm, desk.show_settings)).text


def edited(scenario, first, edit):
    """What an edit makes of a number that was `first`."""
    game = LIBRARY.load(LIBRARY.find(scenario)).game
    state = game.start()
    game.edit(state, Edit(edit.field, edit.target, first), NoDice())
    return game.edit(state, edit, NoDice())[0].after


@pytest.mark.parametrize(
    ("scenario", "field", "target", "first", "typed", "after"),
    [
        ("thebes-2p", "vp", "Sparta", "30", "+10", "40"),
        ("thebes-2p", "vp", "Sparta", "30", "10", "10"),
        ("thebes-2p", "vp", "Sparta", "30", "minus 10", "20"),
        ("thebes-2p", "vp", "Sparta", "30", "=-10", "-10"),
        ("thebes-2p", "vp", "Sparta", "-15", "+ 10", "-5"),
        ("thebes-2p", "sci", "Sparta", "2", "+1", "3"),
        ("thebes-2p", "losses", "Sparta", "2", "+1", "3"),
        ("thebes-2p", "losses", "Sparta", "2", "-1", "1"),
        ("thebes-2p", "treasury", "Sparta", "1,200", "−300", "900"),
        ("thebes-2p", "bellicosity", "Sparta", "5", "+2", "7"),
        ("300-spartans", "banners", "greeks", "2", "+1", "3"),
        ("300-spartans", "blocks", "F9", "2", "-1", "1"),
    ],
)
def test_an_edit_means_the_same_typed_and_logged(scenario, field, target, first, typed, after):
    edit = Edit(field, target, typed)
    assert edited(scenario, first, edit) == after
    assert edited(scenario, first, LoggedEdit(*for_log(edit))) == after


def test_a_minus_sign_is_asked_about_where_a_track_can_be_negative():
    with pytest.raises(Ambiguous, match=r"“minus 10” to make it 20, or “=-10”"):
        edited("thebes-2p", "30", Edit("vp", "Sparta", "-10"))


@pytest.mark.parametrize(
    ("field", "logged", "after"),
    [("vp", "+10", "10"), ("sci", "-3", "-3"), ("losses", "+1", "1"), ("treasury", "+300", "302")],
)
def test_the_first_releases_log_keeps_its_meaning(field, logged, after):
    assert edited("thebes-2p", "2", LoggedEdit(field, "Sparta", logged)) == after


async def test_the_desk_logs_an_addition_as_one(hall):
    war = await hall.start("corinthian-war")
    for _ in range(2):
        await war.ask(war.gm, desk.set_field, Edit("vp", "Sparta", "+10"), "a prize")
    assert (await war.look()).state.tracks["sparta"].vp == 20
    assert [step.edit[2] for step in await war.steps() if step.edit] == ["plus 10"] * 2
