import pytest

from rules.core import Action, Refusal
from tests.systems.ancients.battles import THERMOPYLAE, own_view, play, play_to_the_end, position

GAME = THERMOPYLAE.game
UNITS = {
    "D7": ("greeks", "HI", 4),
    "D8": ("greeks", "HI", 4),
    "C8": ("greeks", "AX", 4),
    "F8": ("persians", "AX", 4),
    "I8": ("persians", "MI", 4),
}
HAND = ("two-center", "leadership", "line-command", "move-fire-move", "spartacus")


def skirmish(line=""):
    state = position(*HAND, units=UNITS, leaders={"D8": ("greeks", "Leonidas")})
    for text in filter(None, line.split(";")):
        GAME.rehearse(state, Action.of(text))
    return GAME.view(state, "greeks")


@pytest.mark.parametrize(
    ("drafted", "shortcut", "options", "actions"),
    [
        ("", "card", {"card": "order 2 centre"}, "card two-center"),
        (
            "",
            "card",
            {"card": "two center", "units": "d 7, and Leonidas"},
            "card two-center;order D7;order D8 leader;done orders",
        ),
        (
            "",
            "card",
            {"card": "leadership", "units": "leonidas"},
            "card leadership;order D8;done orders",
        ),
        ("", "card", {"card": "line", "units": "none"}, "card line-command;done orders"),
        (
            "card two-center",
            "card",
            {"card": "two-center", "units": "d7d8"},
            "order D7;order D8;done orders",
        ),
        (
            "card line-command",
            "move",
            {"unit": "Leonidas", "to": "e8"},
            "order D7;order D8;order C8;done orders;move D8 E8",
        ),
        (
            "card move-fire-move;order C8;done orders;done moves",
            "move",
            {"unit": "c8", "to": "B8"},
            "done battles;move C8 B8",
        ),
    ],
)
def test_cards_and_moves_stay_a_draft(drafted, shortcut, options, actions):
    expansion = THERMOPYLAE.expand(skirmish(drafted), shortcut, options)
    assert (";".join(expansion.actions), expansion.commits) == (actions, False)


@pytest.mark.parametrize(
    ("options", "actions"),
    [
        ({"unit": "E8", "target": "f8"}, ["done moves", "attack E8 F8"]),
        ({"unit": "e8"}, ["done moves", "attack E8 F8"]),
        ({"unit": "None"}, ["done moves", "done battles"]),
    ],
)
def test_an_attack_closes_the_moves_and_commits(options, actions):
    view = skirmish("card two-center;order D7;order D8;done orders;move D8 E8")
    assert THERMOPYLAE.expand(view, "attack", options)[:2] == (actions, True)


@pytest.mark.parametrize(
    ("drafted", "shortcut", "options", "cause"),
    [
        ("", "card", {"card": "rally"}, "do not hold Rally"),
        ("", "card", {"card": "two center", "units": "all"}, "cannot order them all"),
        ("", "card", {"card": "two center", "units": "D7 D8 C8"}, "cannot order C8"),
        ("", "card", {"card": "two center", "units": "Z99"}, "rows run from A to I"),
        ("", "card", {"card": "spartacus", "units": "D7"}, "rolls for them first"),
        ("", "card", {"card": "line", "reserves": "levies"}, "type and then its hex"),
        ("", "move", {"unit": "D7", "to": "E7"}, "Play a card first"),
        ("", "attack", {"unit": "none"}, "A card must be played"),
        ("card two-center", "move", {"unit": "D7", "to": "E7"}, "whom the card orders"),
        ("card line-command", "move", {"unit": "", "to": "E7"}, "Name a piece"),
        ("card line-command", "attack", {"unit": "D7"}, "no battle now"),
        ("card spartacus", "attack", {"unit": "none"}, "ends in a roll"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(drafted, shortcut, options, cause):
    with pytest.raises(Refusal, match=cause):
        THERMOPYLAE.expand(skirmish(drafted), shortcut, options)


def test_reserves_come_on_before_the_card():
    state = position("two-left")
    state.turn, state.lost["persians"] = 2, ("AX",)
    play(state, "card two-left; done; done; done")
    GAME.advance(state, None, None)
    view = own_view(THERMOPYLAE, state)
    options = {"card": view.hand[0], "reserves": "levies at i 7"}
    assert THERMOPYLAE.expand(view, "card", options).actions[0] == "place AX I7"


def test_units_are_suggested_after_those_already_typed():
    options = {"card": "two center", "units": "d7 "}
    values = [s.value for s in THERMOPYLAE.suggest(skirmish(), "card", "units", options)]
    assert values == ["D7", "D7 C8", "D7 D8", "D7 D8 leader", "none"]


def test_a_whole_game_can_be_played_from_the_suggestions():
    """Only the questions that no shortcut covers are answered as `/do` would."""
    typed = set()

    def type_one(state, random):
        view = own_view(THERMOPYLAE, state)
        for shortcut in THERMOPYLAE.shortcuts:
            options = {}
            for option in shortcut.options:
                if offers := THERMOPYLAE.suggest(view, shortcut.name, option.name, options):
                    options[option.name] = random.choice(offers).value
            if shortcut.options[0].name in options:
                return THERMOPYLAE.expand(view, shortcut.name, options).actions
        typed.add(view.decision.kind)
        return [str(view.decision.actions[0])]

    assert play_to_the_end(THERMOPYLAE, 5, type_one).verdict.winners
    assert typed <= {"defend", "flags"}
