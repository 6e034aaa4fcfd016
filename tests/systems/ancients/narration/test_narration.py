import re
from dataclasses import replace

import pytest

from bot.systems.ancients import rolls
from bot.table.system import Passage
from rules.ancients.model import events as ev
from rules.ancients.model.cards import Card
from rules.ancients.model.faces import Reading
from rules.ancients.model.state import Leader, Unit
from rules.core import ScriptedDice, SegmentEnded, Verdict
from tests.support.stories import in_channel, narrated
from tests.systems.ancients.battles import (
    ODD,
    THERMOPYLAE,
    passage_of,
    play,
    position,
    steps_of,
    turns_of,
)

GAMES = [(THERMOPYLAE, 1), (THERMOPYLAE, 2), (THERMOPYLAE, 3), (ODD, 1), (ODD, 2)]
XERXES, LEVIES = Leader("persians", "Xerxes"), Unit("persians", "AX", 4)
RARE = [
    ev.LeaderFled(XERXES, "I8", ()),
    ev.LeaderFreed("H8", XERXES),
    ev.CampLooted(LEVIES, "B9"),
    ev.CommandReduced("greeks", 4),
    ev.CardDiscarded("greeks", Card.RALLY, True),
    ev.Rallied("F7", LEVIES),
    ev.FirstStrikePlayed("F7", LEVIES),
    ev.RampageBegan("F7", LEVIES, ("E7",)),
    ev.RetreatBarred("F7", LEVIES, ("G7",)),
    ev.BattleBackDeclined("F7", LEVIES),
    ev.UnitAbandoned("F7", LEVIES),
]


def goes_without_saying(event):
    """The heading tells whose turn it is, and an attack on a lone leader is told by its roll."""
    lone = isinstance(event, ev.AttackDeclared) and not event.defender
    return lone or isinstance(event, ev.TurnBegan | SegmentEnded)


def test_every_kind_of_event_is_told():
    events = [(s, e) for s, seed in GAMES for turn in turns_of(s, seed) for e in turn.events]
    events += [(THERMOPYLAE, event) for event in RARE]
    assert {type(event) for _, event in events} == set(ev.EVENT_TYPES)
    for system, event in events:
        view = turns_of(system, 1)[0].after
        [part] = system.narrate(Passage(view, [event, SegmentEnded(1, "")], view))
        assert part.mattered or part.routine or part.working or goes_without_saying(event), event


def test_every_public_roll_is_shown_under_its_number():
    for system, seed in GAMES:
        for turn in turns_of(system, seed):
            [text] = map(in_channel, system.narrate(turn))
            numbers = [event.roll.number for event in turn.events if hasattr(event, "roll")]
            assert text.startswith(f"Turn {turn.after.turn} · ")
            assert all(f"🎲 #{number} **" in text for number in numbers)
            assert text.count("🎲") == len(numbers)


def test_every_reading_of_a_die_has_its_reason():
    assert set(rolls.REASONS) == set(Reading)


def test_an_attack_is_told_face_by_face():
    units = {"D8": ("greeks", "HI", 4), "E8": ("persians", "AX", 4), "I8": ("persians", "MI", 4)}
    state = position("two-center", units=units)
    play(state, "card two-center; order D8; done; done")
    told = play(state, "attack D8 E8; stand", ScriptedDice([1, 4, 2, 6, 2, 3, 4, 4]))
    [part] = THERMOPYLAE.narrate(replace(told, players={"greeks": "Ann"}))
    assert part.headline == "Greeks (Ann) attack levies"
    assert part.mattered == ("2 enemy blocks lost, and 1 of their own.",)
    assert part.routine[0] == (
        "⚔️ Spartan hoplites D8 attack levies E8 · 🎲 #1 **🟢🗡️🔷🪖🔷** 2 hits"
        " · they hit back 🎲 #2 **🟥🗡️🗡️** 1 hit"
    )
    assert "🟢 hits light troops" in part.routine[1]
    assert " ".join(part.working) == (
        "Roll #1 has 5 dice: 🟢 hit: the target's class · 🗡️ hit: swords score"
        " · 🔷🔷 miss: wrong class · 🪖 miss: no leader is near. Levies E8 have 2 blocks left."
        " Roll #2 has 3 dice: 🟥 hit: the target's class · 🗡️🗡️ miss: this army's swords never hit."
        " Spartan hoplites D8 have 3 blocks left."
    )


def test_a_recap_opens_with_what_the_reader_has_lost():
    units = {"D8": ("greeks", "HI", 4), "E8": ("persians", "AX", 2), "I8": ("persians", "MI", 4)}
    state = position("two-center", units=units)
    play(state, "card two-center; order D8; done; done")
    told = play(state, "attack D8 E8; stand", ScriptedDice([1] * 5))
    assert THERMOPYLAE.summarise(told, ["persians"]).startswith("**For you:** you lost levies.")
    assert "For you" not in THERMOPYLAE.summarise(told, ["greeks"])


def test_a_card_that_orders_nobody_says_so():
    state = position("two-left")
    assert "nobody is ordered." in narrated(
        THERMOPYLAE, play(state, "card two-left; done; done; done")
    )


def test_a_side_stands_fast_only_once_its_turn_is_over():
    def headline(line):
        return THERMOPYLAE.narrate(play(position("two-center"), line))[0].headline

    assert headline("card two-center; order D8; done") == "Greeks give their orders"
    assert headline("card two-center; order D8; done; done; done") == "Greeks stand fast"


def test_each_fight_begins_with_a_capital():
    told = " ".join(narrated(THERMOPYLAE, turn) for turn in turns_of(THERMOPYLAE, 1))
    assert {letter.isupper() for letter in re.findall("(?:🏹|⚔️) (.)", told)} == {True}


def test_the_start_of_a_turn_is_not_worth_a_post():
    view = turns_of(THERMOPYLAE, 1)[0].after
    assert narrated(THERMOPYLAE, Passage(view, [ev.TurnBegan("persians", 1)], view)) == ""


@pytest.mark.parametrize(("system", "seed"), GAMES[2:4])
def test_the_story_so_far_is_short_and_agrees_with_the_score(system, seed):
    whole = passage_of(system, steps_of(system, seed))
    text = system.summarise(whole)
    assert len(text.splitlines()) < 10
    assert all(f"won {won} banner" in text for won in whole.after.banners.values() if won)


@pytest.mark.parametrize(
    ("verdict", "expected"),
    [
        (Verdict(("persians",), "banners"), ["Persians win", "the road to Athens lies open"]),
        (Verdict(("greeks",), "no_army"), ["Greeks win", "no army left", "still in Greek hands"]),
        (Verdict((), "stalemate"), ["drawn", "200 turns", "crows"]),
    ],
)
def test_the_verdict_says_why_and_ends_with_its_epilogue(verdict, expected):
    text = THERMOPYLAE.verdict(turns_of(THERMOPYLAE, 1)[-1].after, verdict)
    assert all(words in text for words in expected)


def test_the_death_of_xerxes_is_named_in_the_verdict():
    units = {"D8": ("greeks", "HI", 4), "I8": ("persians", "MI", 4)}
    state = position("two-center", units=units, leaders={"E8": ("persians", "Xerxes")})
    told = play(state, "card two-center; order D8; done; done; attack E8", ScriptedDice([6] * 5))
    assert "**Xerxes is killed**" in narrated(THERMOPYLAE, told)
    assert "The death of Xerxes" in THERMOPYLAE.verdict(told.after, state.verdict)
