"""Prepared positions, played with typed actions and scripted dice."""

from functools import cache

from rules.core import Edit, Roll, ScriptedDice
from rules.peloponnesian import PeloponnesianWar
from rules.peloponnesian.model.state import Posting, Stage, Task
from rules.peloponnesian.model.terms import Duty, Segment
from rules.peloponnesian.model.troops import read_troops
from rules.peloponnesian.position.changes import lift, put
from scenarios.files import built_in
from scenarios.peloponnesian import load

CORINTH, THEBES_2P, THEBES_3P = SCENARIOS = ("corinthian-war", "thebes-2p", "thebes-3p")


@cache
def game_of(scenario):
    return PeloponnesianWar(load(built_in()[scenario]))


def vacate(war, *spaces):
    """Take every Force in these spaces off the map."""
    for space in spaces:
        for power, force in list(war.forces.get(space, {}).items()):
            lift(war, space, power, force.troops)


class Script(ScriptedDice):
    """Real dice come from the list. A lot falls to a choice in `lots`, or else to the first."""

    def __init__(self, faces=(), lots=()):
        super().__init__(faces)
        self.lots = lots

    def roll(self, throw):
        if not throw.lot:
            return super().roll(throw)
        wanted = (n for n in range(1, throw.sides + 1) if throw.read((n,)) in self.lots)
        return Roll(0, (next(wanted, 1),))


class Theatre:
    """A scenario's map with no troops or leaders on it, unless `opening` keeps them."""

    def __init__(self, scenario, *, opening=False, house_rules=None):
        self.game = game_of(scenario)
        self.war = self.game.start(house_rules)
        self.events = []
        if not opening:
            vacate(self.war, *self.war.forces)
            for leader, post in self.war.posts.items():
                if post.space:
                    self.war.posts[leader] = Posting(Duty.CUP)

    # Preparing

    def place(self, space, power, troops="none", leader=None):
        put(self.war, space, power, read_troops(troops))
        if leader:
            self.war.posts[leader] = Posting(Duty.READY, space)
        return self

    def hold(self, power, *spaces):
        """Garrison spaces that were captured earlier."""
        for space in spaces:
            self.place(space, power, "1H")
            self.war.set_captor(space, power)
        return self

    def at(self, segment):
        self.war.agenda = [Task(Stage.OPEN_SEGMENT, detail=segment.value)]
        self.war.active = None
        return self

    def turn_of(self, power):
        """Go to its first operation, or to the question of a summons before it."""
        war = self.at(Segment.OPERATIONS).war
        war.order = (power, *(other for other in war.order if other != power))
        self.step()
        return self

    # Playing

    def do(self, text, *faces, lots=()):
        return self._run(text.split(";"), faces, lots)

    def step(self, *faces, lots=(), times=1):
        return self._run([None] * times, faces, lots)

    def play(self, segment, *faces, lots=(), times=1):
        return self.at(segment).step(*faces, lots=lots, times=times)

    def combat(self, *faces, lots=()):
        """Lay sieges, fight battles and resolve sieges."""
        return self.play(Segment.INVESTMENT, *faces, lots=lots, times=3)

    def battle(self, site, first, second, *faces, lots=()):
        """Two Forces, each (power, troops, leader), share a space. `first` rolls first."""
        self.place(site, *second).place(site, *first)
        return self.play(Segment.BATTLES, *faces, lots=lots)

    def edit(self, field, target, value, *faces, triggers=False):
        dice = Script(faces)
        change, self.events = self.game.edit(self.war, Edit(field, target, value, triggers), dice)
        assert not dice.faces
        return change

    def _run(self, texts, faces, lots):
        self.dice, self.events = Script(faces, lots), []
        for text in texts:
            if text is None and self.war.verdict:
                break
            assert (text is None) == (self.asked is None), self.asked
            action = text and self.game.parse(self.war, text)
            self.events += self.game.advance(self.war, action, self.dice)
        self.war.pending = None  # A test may go on to change the position by hand.
        assert not self.dice.faces, "some dice were not rolled"
        return self

    # Looking

    @property
    def asked(self):
        return self.game.decision(self.war)

    @property
    def offered(self):
        return [str(action) for action in self.asked.actions]

    @property
    def view(self):
        return self.game.view(self.war, None)

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def troops(self, space, power):
        return str(self.war.troops(space, power))

    def box(self, power):
        return str(self.view.powers[power].box)

    def track(self, name, *powers):
        values = tuple(getattr(self.war.tracks[power], name) for power in powers)
        return values if len(values) > 1 else values[0]

    def duty(self, leader):
        return self.war.posts[leader].duty
