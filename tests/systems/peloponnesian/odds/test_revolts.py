"""The panel's chances of revolt are those of the dice, thrown every way through the real rules."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from bot.systems.words import percent
from rules.core import Action, RandomDice, Roll
from rules.peloponnesian.model.events import RevoltRolled, SpreadRolled
from tests.systems.peloponnesian.wars import Scene

FACES = range(1, 7)


class Loaded(RandomDice):
    """The first throw of each kind that is named falls as told. Sieges and incitements succeed."""

    def __init__(self, **faces):
        super().__init__(Random(0))
        self.faces = faces

    def roll(self, throw):
        if throw.kind in ("siege", "incitement", "spread"):
            return Roll(0, self.faces.get(throw.kind, (6,)))
        fixed = self.faces.pop(throw.kind.replace(" ", "_"), None)
        return Roll(0, fixed) if fixed else super().roll(throw)


def brink(scene, line, kind):
    """The state and the action that bring the first event of a kind, if nobody else stirs."""
    game, war, plan = scene.game, scene.game.copy(scene.war), list(map(Action.of, line))
    while True:
        action = None
        if asked := game.decision(war):
            idle = [a for a in asked.actions if a.verb in ("pass", "decline")]
            planned = plan and plan[0] in asked.actions
            action = plan.pop(0) if planned else next(iter(idle), game.default_action(war))
        before = game.copy(war)
        if any(isinstance(event, kind) for event in game.advance(war, action, Loaded())):
            return before, action


def thrown(scene, start, kind, **faces):
    events = scene.game.advance(scene.game.copy(start[0]), start[1], Loaded(**faces))
    return next(event for event in events if isinstance(event, kind))


def shown(preview, heading):
    figures = preview.partition(heading)[2].split("\n")[1].removeprefix("-# ")
    groups = re.findall(r"([^·]+) \*\*(\d+%)\*\*", figures)
    return {name.strip(): chance for names, chance in groups for name in names.split(",")}


@pytest.mark.parametrize(
    ("line", "heading"),
    [
        ("objective argos; leader epaminondas; take all; march", "It sets off a roll for Spartan"),
        ("objective oropus; leader pelopidas; take all; march", "It sets off a roll for Athenian"),
        ("objective corinth; leader pelopidas; take all; march", "If Corinth falls, that sets"),
        ("objective panactum; leader pelopidas; incite", "If Panactum revolts, that sets"),
    ],
)
def test_each_places_chance_on_a_table(line, heading):
    scene, line = Scene("thebes-3p"), line.split("; ")
    scene.wait_for("thebes")
    start, chances = brink(scene, line, RevoltRolled), Counter()
    for which in FACES:
        throws = [
            thrown(scene, start, RevoltRolled, revolt_list=(which,), revolt=pair).attempts[0]
            for pair in product(FACES, FACES)
        ]
        # A barred throw is made again, so the others share its chance.
        standing = [attempt.space for attempt in throws if not attempt.bar]
        for space in standing:
            chances[scene.view.board.name(space)] += Fraction(1, len(FACES) * len(standing))
    assert shown(scene.preview(*line), heading) == {at: percent(p) for at, p in chances.items()}


def test_each_places_chance_of_spread():
    scene, line = Scene("thebes-3p"), ["pass"]
    scene.wait_for("thebes")
    for space in "tegea", "chalcis":
        scene.war.set_rebels(space, "thebes")
    start, chances = brink(scene, line, SpreadRolled), Counter()
    for face in FACES:
        for each in thrown(scene, start, SpreadRolled, spread=(face,)).rolls:
            chances[scene.view.board.name(each.space)] += Fraction(each.revolts, len(FACES))
    assert chances
    told = shown(scene.preview(*line), "rebellion could spread")
    assert told == {at: percent(p) for at, p in chances.items()}


def test_a_march_that_sets_nothing_off_says_nothing_of_revolt():
    scene = Scene("thebes-3p")
    scene.wait_for("thebes")
    assert "🔥" not in scene.preview("objective delium", "leader pelopidas", "take all", "march")
