"""The chances and dice that are shown, against what the engine then throws."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from rules.ancients.advice.odds import odds
from rules.ancients.model.cards import Card
from rules.ancients.model.events import Blow, DiceRolled
from rules.ancients.model.state import Fate
from rules.core import Action, DiceNeeded, RandomDice, Roll, ScriptedDice, SegmentEnded
from tests.rules.ancients.field import GREEKS, PERSIANS, Field, pass_at
from tests.rules.ancients.games import GAME, NORTH, SOUTH, keen
from tests.systems.ancients.battles import THERMOPYLAE

CAUTIOUS = {"evade": "always", "flags": "all", "retreat": "friends", "leader": "safest"}


def drafted(field, line):
    state = field.game.copy(field.state)
    for text in line.split(";"):
        field.game.rehearse(state, Action.of(text))
    return field.game.view(state, state.active)


def first_dice(text):
    return int(re.search(r"(\d+) di(?:e|ce)", text)[1])


def shown_for(state, action):
    """Every place that gives the dice of a battle that is on offer."""
    view, question = GAME.view(state, state.active), " ".join(action.args)
    after = GAME.copy(state)
    GAME.rehearse(after, action)
    declared = GAME.view(after, state.active)
    return [
        THERMOPYLAE.label(view, action),
        THERMOPYLAE.preview(view, [action]),
        THERMOPYLAE.odds(view, question),
        THERMOPYLAE.odds(declared, question),
        THERMOPYLAE.odds(declared, ""),
    ]


@pytest.mark.parametrize("card", sorted(set(Card) - {Card.FIRST_STRIKE, Card.COUNTER_ATTACK}))
def test_the_dice_shown_are_the_dice_thrown_under_every_card(card):
    checked = 0
    for seed in range(12):
        random, seat = Random(f"{card} {seed}"), (GREEKS, PERSIANS)[seed % 2]
        field = pass_at(f"{SOUTH}, C4 MI", f"{NORTH}, D3 MI, H6 LB", seat)
        state, dice = field.deal(seat, card).state, RandomDice(random)
        events = GAME.advance(state, Action("card", (card.value,)), dice)
        shown = []
        while not state.verdict and not any(isinstance(e, SegmentEnded) for e in events):
            action = keen(GAME.decision(state), random)
            if action.verb in ("attack", "fire"):
                shown = shown_for(state, action)
            events = GAME.advance(state, action, dice)
            for roll in (event for event in events if isinstance(event, DiceRolled)):
                if roll.blow in (Blow.FIRE, Blow.ATTACK, Blow.BONUS_ATTACK):
                    assert {first_dice(text) for text in shown} == {len(roll.roll.faces)}
                    checked += 1
                elif roll.blow is Blow.BATTLE_BACK:
                    assert first_dice(shown[1].split("battle back with")[1]) == len(roll.roll.faces)
        if checked > 3:
            break
    assert checked


@pytest.mark.parametrize(
    ("draft", "question", "dice", "condition"),
    [
        ("card clash-of-shields", "D6 E7", 6, "**"),
        ("card clash-of-shields", "", 6, "**"),
        ("card clash-of-shields; done moves; done battles", "D6 E7", 4, "In a later turn"),
        ("card clash-of-shields", "C7 E7", 2, "In a later turn"),
        ("card mounted-charge", "C9 E7", 5, "If ordered, after a move from C9"),
        ("card mounted-charge; order C9; done orders", "C9 E7", 5, "After a move from C9"),
        ("card spartacus", "D6 E7", 5, "If ordered"),
        ("card light-troops; order C7; done orders; move C7 C8", "C8 E7", 1, "**"),
    ],
)
def test_odds_see_the_draft(draft, question, dice, condition):
    field = Field("D6 MI, C7 LB, C9 HC", "E7 MI").deal(GREEKS, draft.split(";")[0].split()[1])
    text = THERMOPYLAE.odds(drafted(field, draft), question)
    assert (first_dice(text), text[: len(condition)]) == (dice, condition)


def test_odds_see_a_copied_card():
    field = Field("D6 MI", "E7 MI", active=PERSIANS).play("clash-of-shields").end_turn()
    view = drafted(field.deal(GREEKS, "counter-attack"), "card counter-attack")
    assert first_dice(THERMOPYLAE.odds(view, "D6 E7")) == 6


def test_odds_see_a_bonus_attack_before_the_advance():
    field = Field("D6 HC", "E7 MI 1, F7 MI").ready("D6", "mounted-charge")
    view = field.do("attack D6 E7", "medium " * 5).game.view(field.state, GREEKS)
    text = THERMOPYLAE.odds(view, "D6 F7")
    assert text.startswith("As a bonus attack, after an advance to E7")
    assert first_dice(text) == 5


def test_the_headline_allows_for_the_evade():
    field = pass_at("E8 HI Leonidas", "F8 LB", GREEKS).ready("E8")
    view, attack = field.game.view(field.state, GREEKS), Action.of("attack E8 F8")
    assert THERMOPYLAE.label(view, attack).endswith(
        "5 dice: 59.8% to hit, 0.3% to destroy if they evade; else 25.3% to destroy, 2 dice back"
    )
    preview = THERMOPYLAE.preview(view, [attack])
    assert re.findall(r"destroyed \*\*(.*?)\*\*", preview)[:2] == ["0.3%", "25.3%"]


def test_no_evade_is_allowed_for_where_there_is_no_room():
    field = pass_at("H8 HI", "I8 LB", GREEKS)
    text = THERMOPYLAE.odds(field.game.view(field.state, None), "H8 I8")
    assert "evade" not in text
    assert "the target has no retreat, so flags cost blocks" in text


def test_first_strike_is_mentioned_only_while_it_could_be_in_the_defenders_hand():
    def mentioned(field):
        view = field.ready("D6").game.view(field.state, GREEKS)
        return "First Strike" in THERMOPYLAE.preview(view, [Action.of("attack D6 E7")])

    spent = Field("D6 MI", "E7 MI")
    spent.state.discards.append(Card.FIRST_STRIKE)
    assert mentioned(Field("D6 MI", "E7 MI"))
    assert mentioned(Field("D6 MI", "E7 MI").deal(PERSIANS, "first-strike"))
    assert not mentioned(spent)
    assert not mentioned(Field("D6 MI", "E7 MI").deal(GREEKS, "leadership first-strike"))


class Faces(ScriptedDice):
    def roll(self, throw):
        return Roll(0, (1,)) if throw.secret else super().roll(throw)


def every_ending(field, first, faces=()):
    """Each way that a whole combat can fall out, escapes and the battle back included."""
    game, events, action = field.game, [], first
    state, dice = game.copy(field.state), Faces(faces)
    try:
        while action:
            events += game.advance(state, action, dice)
            action = game.follow_orders(state, CAUTIOUS)
    except DiceNeeded as needed:
        for more in product(range(1, 7), repeat=needed.throw.count):
            yield from every_ending(field, first, faces + more)
    else:
        yield Fraction(1, 6 ** len(faces)), state, events


def at_match_point(field):
    field.state.banners[GREEKS] = 14
    return field


@pytest.mark.parametrize(
    "field",
    [
        Field("D6 LI, F6 LI, F7 LI", "E7 Mardonius"),
        Field("D6 LI, F6 LI, F7 LI", "E7 LI 1 Mardonius", broken="D6", steep_hill="F7"),
        Field("H6 LI", "I7 Mardonius"),
        at_match_point(Field("D6 LI, F6 LI, F7 LI", "E7 LI 1 Mardonius")),
    ],
    ids=["through the enemy", "his unit lost", "off the board", "the last banner"],
)
def test_a_leaders_chances_are_those_of_the_whole_combat(field):
    source, (target,) = next(iter(field.state.units)), field.state.leaders
    blow = Action("attack", (source, target))
    if target in field.state.units:  # A shot, so that no battle back multiplies the throws.
        field.state.units["C7"] = field.state.units.pop(source)
        blow = Action("fire", (source := "C7", target))
    fates = Counter()
    for chance, state, _ in every_ending(field.ready(source), blow):
        fates[state.fates.get("Mardonius")] += chance
    told = odds(field.state, source, target)
    assert (told.leader_killed, told.leader_fled) == (fates[Fate.KILLED], fates[Fate.FLED])


def test_the_battle_back_allows_for_the_death_of_the_defenders_leader():
    field = Field("D6 AX", "E7 AX Mardonius")
    told = odds(field.state, "D6", "E7")
    led, unled = 1 - Fraction(3, 6) ** 3, 1 - Fraction(4, 6) ** 3
    # Of 216 throws, 200 show one flag at most. 98 hit with no flag, and 48 hit with one, which
    # drives the unit off if he falls, as he does once in 36.
    bereft = Fraction(98, 36) / (200 - Fraction(48, 36))
    assert told.reply.hit == (1 - bereft) * led + bereft * unled


def test_the_longest_label_keeps_its_chances():
    field = pass_at("D8 HI", "E8 LB 1", GREEKS).play("clash-of-shields").do("done moves")
    view = field.game.view(field.state, GREEKS)
    (choice,) = THERMOPYLAE.menu(view, view.decision).pickers[0].entries
    assert "to destroy if they evade" in choice.detail
