"""Small positions, played through the engine's own contract with scripted dice."""

from dataclasses import replace

from rules.ancients import Ancients
from rules.ancients.model.cards import DECK, Card
from rules.ancients.model.events import DiceRolled
from rules.ancients.model.faces import FACE_NAMES
from rules.ancients.model.hexes import Direction
from rules.ancients.model.roster import TROOPS
from rules.ancients.model.scenario import Commander, Hero
from rules.ancients.model.state import Fate, Leader, Stage, Task, Unit
from rules.ancients.model.terrain import Terrain, Tile
from rules.ancients.model.troops import Elite
from rules.core import Action, Edit, Roll, ScriptedDice
from scenarios.ancients import load
from scenarios.files import read

GREEKS, PERSIANS = "greeks", "persians"
SPARTANS_300 = load(read("300-spartans"))


def tiles(**hexes):
    """Terrain by name. A rampart faces north."""
    north = (Direction.NW, Direction.NE)
    return {
        at: Tile(Terrain(terrain), north if terrain == "rampart" else ())
        for terrain, names in hexes.items()
        for at in names.split()
    }


# The special rules come from the scenario file. The ground is fixed here, so that the file's
# set-up can be tuned freely.
THERMOPYLAE = replace(
    SPARTANS_300,
    tiles=tiles(
        steep_hill="A1 A2 A3 B1 B2 C1 C2 D1 D4 D5 E1 E2 E4 E5 F1 F4 G1 G2 H1 H2 I1 I2 I3",
        sea="A13 B12 C12 C13 D11 D12 E12 E13 F12 G13 H12 I13",
        broken="B3 C3 D2 D3 E3 E6 F2 F3 F5 G3 G4 H3",
        rampart="D6 D7 D8 D9 D10",
        camp="B9",
    ),
    armies=SPARTANS_300.armies
    | {PERSIANS: replace(SPARTANS_300.armies[PERSIANS], reserves=("AX", "AX", "AX", "MI", "LB"))},
)

_LEADERS = {GREEKS: ["Leonidas", "Dienekes"], PERSIANS: ["Mardonius", "Hydarnes"]}
OPEN_GROUND = replace(
    SPARTANS_300,
    armies={
        seat: replace(
            army, troops=TROOPS, opening_cards=(), swords_hit=True, helmet_limit=None, reserves=()
        )
        for seat, army in SPARTANS_300.armies.items()
    },
    commanders={
        name: Commander(name, seat, "") for seat, names in _LEADERS.items() for name in names
    },
    tiles={},
    wall=None,
    looting=None,
    leaders_cross_broken_ground=False,
    outflanking=False,
)
"""The base rules alone. The Greeks are still south, and the Persians north."""

_PICKED = {
    "Band": replace(TROOPS["MI"], code="Band", name="Sacred Band", elite=Elite(True, 1)),
    "Companions": replace(TROOPS["MC"], code="Companions", elite=Elite(False, 1, 1)),
}
_HEROES = {"Alexander": Hero(dice=1), "Caesar": Hero(dice=1, march=True)}
WITH_HEROES = replace(
    OPEN_GROUND,
    armies={s: replace(army, troops=TROOPS | _PICKED) for s, army in OPEN_GROUND.armies.items()},
    commanders=OPEN_GROUND.commanders
    | {name: Commander(name, GREEKS, "", hero=hero) for name, hero in _HEROES.items()},
)
"""The base rules, with picked troops for both sides and heroes for the Greeks."""


class NamedDice(ScriptedDice):
    """Public dice by name or number. A secret pick takes the first card."""

    def __init__(self, faces=""):
        super().__init__(
            int(face) if face.isdigit() else FACE_NAMES.index(face) + 1 for face in faces.split()
        )

    def roll(self, throw):
        if throw.secret:
            self.thrown.append(throw)
            return Roll(len(self.thrown), (1,))
        return super().roll(throw)


class Field:
    """A battle at the start of a turn. Pieces read "D6 HI, E7 AX 2 Mardonius, A6 Leonidas"."""

    def __init__(self, south="", north="", scenario=OPEN_GROUND, active=GREEKS, **terrain):
        self.game = Ancients(scenario)
        self.state = state = self.game.start()
        self.events, self.thrown = [], []
        state.tiles |= tiles(**terrain)
        state.units, state.leaders = {}, {}
        for seat, pieces in [(GREEKS, south), (PERSIANS, north)]:
            for piece in filter(None, pieces.split(",")):
                self._put(seat, *piece.split())
        on_board = {leader.name for leader in state.leaders.values()}
        state.fates = {name: Fate.FLED for name in scenario.commanders if name not in on_board}
        state.active = active
        state.stack = [Task(Stage.END_TURN, active), Task(Stage.CARD, active)]
        self.deal(GREEKS, "two-left two-left two-right two-right two-center")
        self.deal(PERSIANS, "three-left three-left three-right three-right three-center")

    def _put(self, seat, at, *words):
        state = self.state
        for word in words:
            if word in state.army(seat).troops:
                state.units[at] = Unit(seat, word, state.army(seat).troops[word].blocks)
            elif word.isdigit():
                state.units[at] = state.units[at]._replace(blocks=int(word))
            else:
                limit = state.scenario.commanders[word].tied_until_blocks
                tied = limit is not None and self.blocks(at) > limit
                state.leaders[at] = Leader(seat, word, tied)

    def deal(self, seat, cards):
        """Put these cards at the front of a hand, in place of those that were there."""
        state = self.state
        front = tuple(map(Card, cards.split()))
        state.hands[seat] = front + state.hands[seat][len(front) :]
        state.deck, state.pending = sorted(DECK), None
        for card in (*state.hands[GREEKS], *state.hands[PERSIANS], *state.discards):
            state.deck.remove(card)
        return self

    # Playing

    def do(self, line, dice=""):
        """Take actions, using up exactly these dice. A defender with no choice stands."""
        script = NamedDice(dice)
        for text in line.split(";"):
            action = Action.of(text)
            while action not in self.asked.actions and self.asked.forced:
                self._advance(self.asked.actions[0], script)
            assert action in self.asked.actions, f"{action} is not among {sorted(self.options)}"
            self._advance(action, script)
        assert not script.faces, "Some dice were not thrown"
        self.thrown += script.thrown
        return self

    def _advance(self, action, dice):
        self.events += self.game.advance(self.state, action, dice)
        while not self.state.verdict and (not self.asked or self.options == {"stand"}):
            answer = self.asked and self.asked.actions[0]
            self.events += self.game.advance(self.state, answer, dice)

    def play(self, card, dice=""):
        if Card(card) not in self.state.hands[self.state.active]:
            self.deal(self.state.active, card)
        return self.do(f"card {card}", dice)

    def order(self, hexes, card="leadership"):
        """Order units, and come to the moves. A leadership card gives any one a plain order."""
        orders = [f"order {at.replace('*', ' leader')}" for at in hexes.split()]
        return self.play(card).do("; ".join([*orders, "done orders"]))

    def ready(self, hexes, card="leadership"):
        """Order units, and come to the battles without moving."""
        return self.order(hexes, card).do("done moves")

    def attack(self, source, target, dice=""):
        return self.ready(source).do(f"attack {source} {target}", dice)

    def fire(self, source, target, dice=""):
        return self.ready(source).do(f"fire {source} {target}", dice)

    def end_turn(self):
        while self.asked.kind != Stage.CARD:
            self.do(str(self.game.default_action(self.state)))
        return self

    def edit(self, field, target, value, triggers=False):
        change, events = self.game.edit(
            self.state, Edit(field, target, value, triggers), NamedDice()
        )
        self.events += events
        return change

    # Looking

    @property
    def asked(self):
        return self.game.decision(self.state)

    @property
    def options(self):
        return {str(action) for action in self.asked.actions}

    def offered(self, start):
        """What follows these words in the legal actions that begin with them."""
        return {text[len(start) + 1 :] for text in self.options if text.startswith(f"{start} ")}

    @property
    def banners(self):
        return self.state.banners[GREEKS], self.state.banners[PERSIANS]

    def blocks(self, at):
        return self.state.units[at].blocks if at in self.state.units else 0

    def leader(self, at):
        return self.state.leaders[at].name if at in self.state.leaders else None

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def rolls(self):
        """The number of dice in each roll at a piece so far."""
        return [len(event.roll.faces) for event in self.told(DiceRolled)]


def heroic(south="", north="", active=GREEKS, **terrain):
    return Field(south, north, WITH_HEROES, active, **terrain)


def pass_at(south="", north="", active=PERSIANS):
    """A position at Thermopylae, by default on the Persian turn."""
    return Field(south, north, THERMOPYLAE, active)


def hexes(names):
    return set(names.split())


def misses(count):
    """Dice that do nothing to a unit, unless a leader is near the roller."""
    return " ".join(["helmet"] * count)
