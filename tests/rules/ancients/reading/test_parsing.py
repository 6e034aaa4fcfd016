"""A player's words: what is understood, and what a refusal tells him."""

from contextlib import suppress
from random import Random

import pytest

from rules.core import Ambiguous, Illegal, Refusal, Unreadable
from tests.rules.ancients.field import GREEKS, PERSIANS, Field, misses, pass_at
from tests.rules.ancients.games import GAME, decisions


def army():
    field = pass_at(
        "D8 HI Leonidas, D7 MI, C5 AX, E10 AX, A4 MI",
        "E8 MI, E9 LC, F8 LB, G10 LB, F9 AX, H8 MI Xerxes, E7 MC, H3 Hydarnes, G12 AX",
    )
    field.state.turn, field.state.lost[PERSIANS] = 2, ("AX",)
    return field.deal(PERSIANS, "three-center clash-of-shields move-fire-move rally")


def ordered(*pieces):
    orders = "; ".join(f"order {piece}" for piece in pieces)
    return army().play("spartacus", misses(5)).do(f"{orders}; done orders")


def flagged():
    return Field("C7 LB", "E7 MI Mardonius").fire("C7", "E7", "flag flag")


def won():
    return Field("D6 MC", "E7 MI 1, F7 MI, G7 MI").attack("D6", "E7", "medium " * 3)


SCENES = {
    "card": army,
    "order": lambda: army().play("three-center").do("order E8"),
    "group": lambda: army().play("line-command").do("order E8; order G10"),
    "section": lambda: Field("C7 MI Leonidas").play("two-center"),
    "leadership": lambda: Field("C7 MI Leonidas").play("leadership"),
    "led": lambda: Field("C7 MI Leonidas").order("C7"),
    "fall-back": lambda: army().play("heavy-troops"),
    "rally": lambda: Field("C7 MI 2 Leonidas").play("rally", misses(5)),
    "move": lambda: ordered("E8", "E7", "H3 leader", "G12").do("move G12 G11"),
    "battle": lambda: ordered("E8", "E9", "F8", "G10", "F9").do("done moves"),
    "defend": lambda: Field("D6 MI", "E7 LI").deal(PERSIANS, "first-strike").attack("D6", "E7"),
    "unarmed": lambda: Field("D6 MI", "E7 LI").attack("D6", "E7"),
    "flags": flagged,
    "retreat": lambda: flagged().do("ignore 1"),
    "camp": lambda: pass_at("A7 AX", "A9 LI", GREEKS).fire("A7", "A9", "flag sword"),
    "escape": lambda: Field("F7 MI", "G7 Mardonius").attack("F7", "G7", "flag " * 4),
    "advance": won,
    "ride": lambda: won().do("advance E7"),
    "bonus": lambda: won().do("advance E7; hold"),
    "discard": lambda: pass_at("H8 AX", "I8 Xerxes", GREEKS).attack("H8", "I8", "flag " * 3),
}


def parse(scene, text):
    field = SCENES[scene]()
    return str(field.game.parse(field.state, text))


@pytest.mark.parametrize(
    ("scene", "text", "action"),
    [
        ("card", "Order Three Units Center", "card three-center"),
        ("card", "play 3 centre", "card three-center"),
        ("card", "card clash", "card clash-of-shields"),
        ("card", "clash", "card clash-of-shields"),
        ("card", "Move-Fire-Move", "card move-fire-move"),
        ("card", "rally", "card rally"),
        ("card", "place levies at i-7", "place AX I7"),
        ("order", "ORDER f 8", "order F8"),
        ("order", "f8", "order F8"),
        ("order", "done", "done orders"),
        ("order", "order Xerxes", "order H8"),
        ("section", "order Leonidas", "order C7 leader"),
        ("leadership", "order Leonidas", "order C7"),
        ("led", "move Leonidas to D7", "move C7 D7"),
        ("rally", "rally Leonidas", "rally C7"),
        ("move", "move from e8 to f7", "move E8 F7"),
        ("move", "e8f7", "move E8 F7"),
        ("move", "move Hydarnes to G3", "move H3 G3 leader"),
        ("move", "move H3 G3", "move H3 G3 leader"),
        ("move", "end moving", "done moves"),
        ("battle", "attack e8 -> d7", "attack E8 D7"),
        ("battle", "attack Leonidas", "attack E8 D8"),
        ("battle", "attack G10 E10", "fire G10 E10"),
        ("battle", "end turn", "done battles"),
        ("defend", "First Strike", "strike"),
        ("defend", "play first-strike", "strike"),
        ("defend", "hold", "stand"),
        ("defend", "evade it", "evade"),
        ("flags", "ignore all", "ignore 1"),
        ("flags", "ignore one flag", "ignore 1"),
        ("flags", "0", "ignore 0"),
        ("retreat", "retreat E7 F7", "retreat F7"),
        ("retreat", "f6", "retreat F6"),
        ("camp", "retreat c9", "retreat C9"),
        ("camp", "retreat c9 via b9", "retreat C9 via B9"),
        ("camp", "retreat c10", "retreat C10 via B9"),
        ("escape", "escape off the board", "escape off"),
        ("advance", "advance", "advance E7"),
        ("advance", "pass", "hold"),
        ("ride", "ride on to e8", "ride E8"),
        ("bonus", "attack f7", "attack E7 F7"),
        ("discard", "discard at random", "discard random"),
        ("discard", "3 left", "discard three-left"),
    ],
)
def test_words_are_understood(scene, text, action):
    assert parse(scene, text) == action


@pytest.mark.parametrize(
    ("scene", "text", "refusal", "why"),
    [
        ("card", "", Unreadable, "Say what you want to do. Play a card"),
        ("card", "card spartacus", Illegal, "do not hold I Am Spartacus"),
        ("card", "card two", Ambiguous, "Two Units Left"),
        ("card", "card rallly", Unreadable, "Did you mean Rally"),
        ("card", "move E8 F7", Illegal, "cannot move now. Play a card"),
        ("card", "place MI I7", Illegal, "no Immortals to replace"),
        ("card", "place LC I7", Illegal, "Your reserves: AX, MI and LB"),
        ("card", "place AX H7", Illegal, "I4, I5"),
        ("defend", "evade to G7", Unreadable, "chosen after the dice"),
        ("card", "place I7", Unreadable, "place AX I7"),
        ("order", "ordr F8", Unreadable, "Did you mean order"),
        (
            "order",
            "order G10",
            Illegal,
            "not in your center section. You can order E7, E9, F8 or H8",
        ),
        ("order", "order E8", Illegal, "already has its order"),
        ("order", "order D8", Illegal, "no unit at D8"),
        ("order", "order H8 leader", Illegal, "until it has 2 blocks or fewer"),
        ("order", "order E7 E9", Illegal, "one order at a time"),
        ("order", "order F13", Unreadable, "F1 to F12"),
        ("order", "done moves", Illegal, "not the phase for moves"),
        ("group", "done", Illegal, "one linked group. Add F8"),
        ("group", "order G12", Illegal, "as well as the pieces already picked"),
        ("group", "order E9", Illegal, "cannot order the unit at E9"),
        ("fall-back", "order Hydarnes", Illegal, "no order of his own"),
        ("rally", "rally C8", Illegal, "You can rally C7"),
        ("move", "move F8 G8", Illegal, "F8 has no order. You can move E7, E8 or H3 leader"),
        ("move", "move G11 G12", Illegal, "has made its move"),
        ("move", "move E7 E6", Illegal, "cannot enter broken ground. From E7 you can reach"),
        ("move", "move E7 E5", Illegal, "impassable steep hill"),
        ("move", "move E8 I8", Illegal, "4 hexes from E8, which can move 2"),
        ("move", "move E8 F8", Illegal, "F8 is occupied"),
        ("move", "move E8 C8", Illegal, "bar the way"),
        ("move", "move E8", Illegal, "too few hexes"),
        ("battle", "attack E9 D8", Illegal, "across the front of a rampart"),
        ("battle", "attack E8 F8", Illegal, "no enemy at F8. You can say “attack E8 D7”"),
        ("battle", "attack E7 D7", Illegal, "no order"),
        ("battle", "fire E8 C5", Illegal, "no missiles"),
        ("battle", "fire F8 A4", Illegal, "the range is 3"),
        ("battle", "fire F8 D8", Illegal, "no line of sight"),
        ("battle", "fire E9 D7", Illegal, "enemy unit is beside it"),
        ("battle", "attack A4", Illegal, "No unit of yours can battle an enemy at A4"),
        ("battle", "attack E10", Ambiguous, "Name both"),
        ("unarmed", "strike", Illegal, "do not hold First Strike"),
        ("flags", "ignore 2", Illegal, "“ignore 1” or “ignore 0”"),
        ("retreat", "retreat D7", Illegal, "towards your own edge.*“retreat F6” or “retreat F7”"),
        ("advance", "advance E8", Illegal, "the hex that it has won"),
        ("bonus", "attack E7 G7", Illegal, "on an enemy beside it"),
    ],
)
def test_a_refusal_says_why_and_what_is_possible(scene, text, refusal, why):
    with pytest.raises(refusal, match=why):
        parse(scene, text)


def test_every_legal_action_is_read_back_in_any_case():
    for state, asked in decisions():
        for action in asked.actions[:10]:
            assert GAME.parse(state, f" {str(action).swapcase()} ") == action


def test_any_words_give_a_legal_action_or_a_refusal():
    random = Random(0)
    verbs = sorted({action.verb for _, asked in decisions() for action in asked.actions})
    words = [*verbs, "leader", "via", "off", "Xerxes", "AX", "1", "all", "²", "\0", "@here", "A1"]
    for state, asked in decisions():
        pool = [*words, *state.units, *state.leaders, *asked.actions[0].args]
        for _ in range(15):
            verb = random.choice([asked.actions[0].verb, random.choice(pool)])
            text = " ".join([verb, *random.choices(pool, k=random.randrange(4))])
            with suppress(Refusal):
                assert GAME.parse(state, text) in asked.actions


def test_nothing_can_be_said_once_the_battle_is_over():
    field = army()
    field.edit("banners", "greeks", "15")
    with pytest.raises(Illegal, match="over"):
        field.game.parse(field.state, "done")
