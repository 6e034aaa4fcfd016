"""Seeded wars, cut into posts as the table cuts them, and prepared positions."""

from dataclasses import dataclass, field
from functools import cache
from random import Random

from bot.systems.peloponnesian import PeloponnesianSystem
from bot.table.system import Passage
from rules.core import Action, GameEnded, RandomDice, Roll, ScriptedDice, SegmentEnded
from rules.core.selfplay import random_player
from rules.peloponnesian.model.actions import DECLINE, MARCH, PASS, TAKE_ALL
from scenarios.files import built_in
from tests.support.stories import narrated

SCENARIOS = ("corinthian-war", "thebes-2p", "thebes-3p")


@cache
def system_for(scenario):
    return PeloponnesianSystem(built_in()[scenario])


def bold_player(game, war, decision, random):
    """Mostly takes everything and marches on the enemy, which a random player seldom does."""
    actions, power = decision.actions, war.agenda[-1].power
    if random.random() < 0.2:
        return random_player(game, war, decision, random)
    raids = [
        a
        for a in actions
        if a.verb == "objective" and war.hostile(power, war.controller(a.args[0]))
    ]
    held = [a for a in raids if a.args[0] in war.forces]
    if raids:
        return [random.choice(held if held and random.random() < 0.4 else raids)]
    fetches = [a for a in actions if a.verb == "gather"]
    if TAKE_ALL in actions:
        return [TAKE_ALL]
    if MARCH in actions and (war.expedition.troops or not fetches):
        return [MARCH]
    return [random.choice(fetches or [a for a in actions if a != PASS])]


@dataclass
class Dice:
    """Remembers its rolls."""

    source: object
    rolls: list[Roll] = field(default_factory=list)

    def roll(self, throw):
        self.rolls.append(self.source.roll(throw))
        return self.rolls[-1]


@dataclass
class Record:
    system: PeloponnesianSystem
    posts: list = field(default_factory=list)
    """Each post's passage, with the rolls made in it."""
    asked: list = field(default_factory=list)
    """The view at each decision."""

    @property
    def whole(self):
        passages = [passage for passage, _ in self.posts]
        events = [event for passage in passages for event in passage.events]
        return Passage(passages[0].before, events, passages[-1].after)


@cache
def recorded(scenario, seed):
    return play(system_for(scenario), seed)


def play(system, seed):
    """In odd games, a post also ends whenever another seat is asked something."""
    record, random = Record(system), Random(seed)
    game, dice = record.system.game, Dice(RandomDice(Random(f"dice {seed}")))
    war = game.start()
    before, events, seat = game.view(war, None), [], None

    def post():
        nonlocal before, events
        after = game.view(war, None)
        record.posts.append((Passage(before, events, after), dice.rolls))
        before, events, dice.rolls = after, [], []

    while not game.verdict(war):
        action = None
        if decision := game.decision(war):
            if seed % 2 and events and decision.seat != seat and not decision.forced:
                post()
            seat = decision.seat
            record.asked.append(game.view(war, seat))
            (action,) = bold_player(game, war, decision, random)
        events += (step := game.advance(war, action, dice))
        match step[-1:]:
            case [GameEnded() | SegmentEnded(idle=False) | SegmentEnded(closes_turn=True)]:
                post()
    return record


class Script(ScriptedDice):
    """Every lot falls on its first choice, so that a test gives only the real dice."""

    def roll(self, throw):
        if throw.lot:
            self.faces.appendleft(1)
        return super().roll(throw)


class Scene:
    """A war to be arranged, and then played with scripted dice."""

    def __init__(self, scenario, *faces):
        self.system = system_for(scenario) if isinstance(scenario, str) else scenario
        self.game = self.system.game
        self.war = self.game.start()
        self.dice = Script(faces)
        self.events = []
        self._step(None)

    @property
    def view(self):
        return self.game.view(self.war, None)

    def _step(self, action):
        step = self.game.advance(self.war, action, self.dice)
        self.war.pending = None  # A test may go on to change the position by hand.
        self.events += step
        return step

    def _told(self, before, events):
        return narrated(self.system, Passage(before, events, self.view))

    def play(self, *texts, faces=()):
        """Take each action, with nobody intercepting, and return the post."""
        self.dice.faces += faces
        before, events = self.view, []
        for text in texts:
            events += self._step(self.game.parse(self.war, text))
            while (asked := self.game.decision(self.war)) and DECLINE in asked.actions:
                events += self._step(DECLINE)
        return self._told(before, events)

    def wait_for(self, power):
        """Everyone before this power passes."""
        while self.view.asked != power:
            self._step(PASS if self.game.decision(self.war) else None)

    def march(self, objective, leader, faces=()):
        """With everything that stands beside him."""
        self.wait_for(self.game.scenario.leaders[leader].power)
        plan = (f"objective {objective}", f"leader {leader}", "take all", "march")
        return self.play(*plan, faces=faces)

    def play_to(self, segment, faces=()):
        """Everyone passes until a segment ends. Returns its post."""
        self.dice.faces += faces
        while True:
            before = self.view
            step = self._step(self.game.default_action(self.war) if before.decision else None)
            if step and getattr(step[-1], "name", "") == segment:
                return self._told(before, step)

    def preview(self, *texts):
        return self.system.preview(self.view, [Action.of(text) for text in texts])
