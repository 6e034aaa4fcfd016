"""Seeded battles, a scenario full of oddities, and a player who only taps or only types."""

from functools import cache
from random import Random
from typing import NamedTuple

from bot.systems.ancients import AncientsSystem
from bot.table.menus import Folder
from bot.table.system import Passage
from rules.ancients import Battle
from rules.ancients.model.cards import Card
from rules.ancients.model.state import Leader, Unit
from rules.core import Action, RandomDice, SegmentEnded
from rules.core.selfplay import play_out
from scenarios import files
from tests.rules.ancients.menagerie import MENAGERIE

NASTY = "**@everyone** [x](http://e.x)"

ODD_SCENARIO = f"""
format = 1
system = "ancients"
id = "odd"
title = "{NASTY} 戦 of a Very Long Name That Goes On and On and On"
briefing = "{NASTY}"
epilogues = {{ red = "{NASTY}", blue = "{NASTY}", nobody = "{NASTY}" }}
terrain = [
    {{ type = "hill", hexes = ["E2-E3", "D2"] }},
    {{ type = "forest", hexes = ["F4-F5", "D9"] }},
    {{ type = "river", hexes = ["E11", "D11", "C12", "B12"] }},
    {{ type = "ford", hexes = ["F10"] }},
    {{ type = "fortified camp", hexes = ["D6"] }},
    {{ type = "camp", hexes = ["H7"] }},
    {{ type = "rampart", hexes = ["F7"], front = ["SW", "SE", "E"] }},
    {{ type = "sea", hexes = ["A13"] }},
]

[[sides]]
id = "red"
name = "R{NASTY}"
home = "north"
cards = 10
banners_to_win = 6
troops = [
    {{ type = "HI", hexes = ["F1-F3", "F6-F9"], name = "r{NASTY}", blocks = 6, attack_dice = 8 }},
    {{ type = "LS", hexes = ["G1-G13"], blocks = 1 }},
    {{ type = "LI", hexes = ["H1-H10"], blocks = 2 }},
    {{ type = "HC", hexes = ["F11"] }},
]
leaders = [{{ name = "A{NASTY}", hex = "F7" }}, {{ name = "Ζήνων", hex = "I7" }}]

[[sides]]
id = "blue"
name = "B{NASTY}"
home = "south"
cards = 2
banners_to_win = 9
reserve_hexes = ["A1-A5"]
troops = [
    {{ type = "MI", hexes = ["D3-D8"], name = "b{NASTY}", reserves = 20 }},
    {{ type = "LC", hexes = ["C3", "C9"], move = 6, move_and_battle = 6 }},
    {{ type = "HCH", hexes = ["D10"] }},
]
leaders = [{{ name = "Z{NASTY}", hex = "D5", flight_cards = 1 }}]
"""

THERMOPYLAE = AncientsSystem(files.built_in()["300-spartans"])
ODD = AncientsSystem(ODD_SCENARIO)
BEASTS = AncientsSystem(MENAGERIE)


class Step(NamedTuple):
    before: Battle
    action: Action | None
    events: list
    after: Battle


@cache
def steps_of(system, seed):
    """A whole random game."""
    state = system.game.start()
    before, steps = system.game.copy(state), []
    for action, events in play_out(system.game, state, seed):
        steps.append(Step(before, action, events, before := system.game.copy(state)))
    return steps


def passage_of(system, steps):
    events = [event for step in steps for event in step.events]
    view = system.game.view
    return Passage(view(steps[0].before, None), events, view(steps[-1].after, None))


@cache
def turns_of(system, seed):
    """The game as a passage for each card played."""
    turns, turn = [], []
    for step in steps_of(system, seed):
        turn.append(step)
        if step.after.verdict or any(isinstance(event, SegmentEnded) for event in step.events):
            turns.append(passage_of(system, turn))
            turn = []
    return turns


def decisions_of(system, seeds, each=15):
    """States at which someone is asked, with up to `each` of every kind of question."""
    kinds = {}
    for seed in seeds:
        for step in steps_of(system, seed):
            if decision := system.game.decision(step.before):
                kinds.setdefault((decision.kind, decision.forced), []).append(step.before)
    return [s for states in kinds.values() for s in states[:: -(-len(states) // each)]]


def own_view(system, state):
    return system.game.view(state, system.game.decision(state).seat)


def position(*hand, units=None, leaders=None):
    """Thermopylae with the Greeks to play from a given hand, and these pieces if any are given."""
    game = THERMOPYLAE.game
    state = game.start()
    game.advance(state, None, RandomDice(Random(0)))
    state.hands["greeks"], state.pending = tuple(map(Card, hand)), None
    if units:
        state.units = {at: Unit(*unit) for at, unit in units.items()}
        state.leaders = {at: Leader(*leader) for at, leader in (leaders or {}).items()}
    return state


def play(state, line, dice=None):
    """Play actions at Thermopylae, and give the passage that they make."""
    game, dice = THERMOPYLAE.game, dice or RandomDice(Random(0))
    before, events = game.view(state, None), []
    for text in line.split(";"):
        events += game.advance(state, game.parse(state, text), dice)
    return Passage(before, events, game.view(state, None))


def choices_in(picker):
    return [
        choice
        for entry in picker.entries
        for choice in (entry.choices if isinstance(entry, Folder) else [entry])
    ]


def play_to_the_end(system, seed, choose):
    """Play a game in which `choose(view, random)` gives the actions for every open question."""
    game, random = system.game, Random(seed)
    state, dice = game.start(), RandomDice(Random(seed))
    while not game.verdict(state):
        decision = game.decision(state)
        if decision is None or decision.forced:
            game.advance(state, decision and decision.actions[0], dice)
        elif decision.silent:
            game.advance(state, game.follow_orders(state, {}), dice)
        else:
            for action in choose(state, random):
                assert Action.of(action) in game.decision(state).actions
                game.advance(state, Action.of(action), dice)
    return state


UNITS = {
    "D8": ("greeks", "HI", 3),
    "E8": ("persians", "AX", 4),
    "F8": ("persians", "LB", 4),
    "F9": ("persians", "MI", 4),
    "I8": ("persians", "MI", 4),
}
AT_THE_WALL = THERMOPYLAE.game.view(
    position("rally", units=UNITS, leaders={"D8": ("greeks", "Leonidas")}), None
)
