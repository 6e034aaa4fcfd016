"""What must hold at every stop of every game."""

from collections import Counter

from rules.core import GameEnded, SegmentEnded
from rules.core.selfplay import play_out
from rules.peloponnesian.model import events as e
from rules.peloponnesian.model.actions import MARCH, PASS, TAKE_ALL
from rules.peloponnesian.model.terms import Duty, Segment, Track
from rules.peloponnesian.model.troops import Troops
from rules.peloponnesian.position.changes import LIMITS
from rules.peloponnesian.position.control import present

MOST_STEPS = 3000


def bold_player(game, war, decision, random):
    """Takes everything and marches on the enemy, so that games have more fighting in them."""
    actions = decision.actions
    if decision.kind == "operate":
        power = war.agenda[-1].power
        actions = [a for a in actions if a != PASS and war.controller(a.args[0]) != power]
    elif TAKE_ALL in actions:
        actions = [TAKE_ALL]
    elif MARCH in actions and war.expedition.troops and random.random() < 0.8:
        actions = [MARCH]
    return [random.choice(actions or decision.actions)]


def census(war):
    groups = [(p, force.troops) for here in war.forces.values() for p, force in here.items()]
    groups += war.box.items()
    groups += [(held.power, held.troops) for held in (war.operation, war.homecoming) if held]
    count = Counter()
    for power, troops in groups:
        assert min(troops) >= 0
        count.update({(power, unit): number for unit, number in troops.units()})
    return count


class Books:
    """Keeps troops, tracks and control from the events alone, and holds the position to them."""

    def __init__(self, war):
        self.troops = census(war)
        self.tracks = {(p, t): getattr(war.tracks[p], t) for p in war.tracks for t in Track}
        self.control = {space: war.controller(space) for space in war.scenario.board.spaces}

    def enter(self, event):
        match event:
            case e.TroopsRaised():
                self._count(event.power, event.troops, 1)
            case e.TroopsLost():
                self._count(event.power, event.troops, -1)
            case e.GuardBroken():
                self._count(event.power, Troops(event.survivors, guard=-event.survivors), 1)
            case e.TrackChanged():
                self.tracks[event.power, event.track] += event.change
            case e.ControlChanged():
                assert self.control[event.space] == event.before
                self.control[event.space] = event.after

    def balance(self, war, events):
        for event in events:
            self.enter(event)
        now = Books(war)
        assert self.troops == now.troops
        assert self.tracks == now.tracks
        assert self.control == now.control
        assert all(LIMITS[t][0] <= value <= LIMITS[t][1] for (_, t), value in now.tracks.items())

    def _count(self, power, troops, sign):
        self.troops.update({(power, unit): sign * number for unit, number in troops.units()})


def check_position(war):
    scenario = war.scenario
    for space, here in war.forces.items():
        assert here
        assert not war.closed(space)
        for power, force in here.items():
            assert force.troops
            assert min(force.troops.minus(force.activated)) >= 0
            assert not force.troops.fleet or scenario.board.by_sea[space]
            assert not force.troops.guard or space == scenario.powers[power].capital
    for space, captor in war.captors.items():
        assert captor in present(war, space)
        assert captor != war.natural_side(space)
    marching = [leader for leader, post in war.posts.items() if post.duty is Duty.MARCHING]
    assert marching == ([war.operation.leader] if war.operation and war.operation.leader else [])
    if war.operation and (forbidden := scenario.powers[war.operation.power].forbidden):
        assert set(war.operation.trail[1:]).isdisjoint(forbidden.spaces)


def check_stop(game, war, events):
    assert {type(event) for event in events} <= {*game.event_types, SegmentEnded, GameEnded}
    assert not any(isinstance(event, SegmentEnded | GameEnded) for event in events[:-1])
    assert (war.verdict is not None) == any(isinstance(event, GameEnded) for event in events)
    loaded = game.load(game.dump(war))
    assert loaded == war
    assert loaded.holdings == war.holdings
    assert game.decision(loaded) == game.decision(war)


def audit(game, seed, player=None):
    """Play one game, checking every stop. Returns its verdict and all its events."""
    war, story = game.start(), []
    books = Books(war)
    players = {seat.id: player for seat in game.seats} if player else None
    for steps, (_, events) in enumerate(play_out(game, war, seed, players)):
        assert steps < MOST_STEPS
        story += events
        books.balance(war, events)
        check_position(war)
        check_stop(game, war, events)
        if war.segment is Segment.SIEGES and not war.verdict:
            assert not war.sieges
            assert not any(war.enemies_in(s, p) for s, here in war.forces.items() for p in here)
    return war.verdict, story
