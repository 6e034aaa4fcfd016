"""Armies break up, and the SPs in the box return by their power's table (PW-HOME)."""

from collections import Counter
from dataclasses import dataclass

from rules.core import Action
from rules.peloponnesian.model.actions import (
    DIVIDE_EVENLY,
    DIVIDE_TOGETHER,
    Question,
    counted,
    troops_in,
)
from rules.peloponnesian.model.board import Terrain
from rules.peloponnesian.model.checks import Check, named
from rules.peloponnesian.model.events import HomeRolled, TroopsLost, TroopsReturned
from rules.peloponnesian.model.scenario import HomeRoute
from rules.peloponnesian.model.state import Homecoming, Stage, Task, War
from rules.peloponnesian.model.terms import Cause
from rules.peloponnesian.model.troops import FLEET, FOOT, HORSE, NATIONAL, NO_TROOPS, Troops, Unit
from rules.peloponnesian.position.changes import put, withdraw


def staying_check(war: War, leader: str) -> Check:
    return Check(6, named(strategy=war.scenario.leaders[leader].strategy))


def break_up_armies(war: War) -> None:
    """Each Army abroad rolls to stay, and then every leader goes to the box (PW-HOME-2 to 4)."""
    for power in war.order:
        posts = (war.posts[leader].space for leader in war.scenario.leaders_of[power])
        for space in dict.fromkeys(filter(None, posts)):
            staying = war.troops(space, power)
            if staying and space not in war.scenario.powers[power].homes:
                staying = _roll_to_stay(war, space, power)
            withdraw(war, space, power, Cause.GOING_HOME, leaving=staying)


def _roll_to_stay(war: War, space: str, power: str) -> Troops:
    leader = min(war.leaders_in(space, power), key=lambda name: war.scenario.leaders[name].strategy)
    check = staying_check(war, leader)
    roll, stays = check.roll(
        war.dice,
        ("going home", f"{space} {power}"),
        f"{war.leader_name(leader)} keeps his army at {war.place_name(space)}",
        war.seat(power),
        yes="army stays",
        no="army goes home",
    )
    garrison = war.troops(space, power)
    if not stays:
        island = war.scenario.board.spaces[space].terrain is Terrain.ISLAND
        garrison = garrison.first(FLEET + FOOT + HORSE if island else FOOT + HORSE + FLEET)
    war.tell(HomeRolled(power, leader, space, roll, check.modifiers, check.needs, stays, garrison))
    return garrison


def bring_everyone_home(war: War) -> None:
    """The powers place their SPs in turn order, and control is settled after (PW-HOME-8)."""
    war.schedule(*(Task(Stage.EMPTY_BOX, power) for power in war.order), Task(Stage.SETTLE))


def empty_box(war: War, task: Task) -> None:
    if troops := war.box.pop(task.power, NO_TROOPS):
        war.homecoming = Homecoming(task.power, troops)
        war.schedule(Task(Question.HOME, task.power))


def usable(war: War, power: str, space: str) -> bool:
    """PW-HOME-5 and PW-RT-7."""
    return war.controller(space) in war.friends(power) and space not in war.rebels


@dataclass(frozen=True, slots=True)
class Share:
    """The returning SPs of one row of the table, and where they may go."""

    troops: Troops
    destinations: tuple[str, ...]
    evenly: bool
    sent: Counter[str]
    """How many of this row's SPs each destination has had."""
    nationals_to: str | None
    """Where its nationals may still be recalled, outside the sharing."""

    def room(self, space: str) -> int:
        """The most that a destination can still be sent."""
        if not self.evenly:
            return self.troops.total
        sent = [self.sent[place] for place in self.destinations]
        each, odd = divmod(self.troops.total + sum(sent), len(sent))
        odd_ones_gone = sum(n > each for n in sent) - (self.sent[space] > each)
        return max(each + (odd_ones_gone < odd) - self.sent[space], 0)

    @property
    def offers_choice(self) -> bool:
        places = len(self.destinations)
        if self.nationals_to or self.sent:
            return bool(places)
        alike = len(list(self.troops.units())) == 1
        return places > 1 and not (self.evenly and alike and self.troops.total % places == 0)


def next_share(war: War) -> Share | None:
    """The first row of the table that still has SPs to place."""
    if war.homecoming is None:
        return None
    power, troops, sent = war.homecoming
    state = war.scenario.powers[power]
    guard_row = HomeRoute((Unit.GUARD,), (state.capital,), False, (), None)
    for row in (guard_row, *state.going_home):
        if going := troops.only(row.units):
            places = [space for space in row.to if usable(war, power, space)]
            places = places or [space for space in row.otherwise if usable(war, power, space)][:1]
            city = row.nationals_to
            recall = city and not sent and going.only(NATIONAL) and places != [city]
            city = city if recall and city and usable(war, power, city) else None
            return Share(going, tuple(places), row.evenly, Counter(sent), city)
    return Share(troops, (), False, Counter(), None)


def arises(war: War, task: Task) -> bool:
    share = next_share(war)
    return share is not None and share.offers_choice


def options(war: War, task: Task) -> list[Action]:
    share = next_share(war)
    if share is None or not share.offers_choice:
        return []
    actions = [DIVIDE_TOGETHER, DIVIDE_EVENLY]
    for unit, number in share.troops.units():
        if share.nationals_to and unit in NATIONAL:
            actions += counted("recall", unit, number)
        for space in share.destinations:
            actions += counted("send", unit, min(number, share.room(space)), space)
    return actions


def place(war: War, task: Task, action: Action) -> None:
    if action.verb == "divide":
        while share := next_share(war):
            _divide(war, share, together=action == DIVIDE_TOGETHER)
    elif share := next_share(war):
        if action.verb == "recall" and share.nationals_to:
            _send(war, share.nationals_to, troops_in(action), shared=False)
        else:
            _send(war, action.args[2], troops_in(action))
        war.schedule(task)


def place_without_choice(war: War, task: Task) -> None:
    if share := next_share(war):
        _divide(war, share, together=True)
        war.schedule(task)


def _divide(war: War, share: Share, *, together: bool) -> None:
    """Place a whole row: together where the table allows, or dealt out, weakest place first."""
    assert war.homecoming is not None
    power, troops = war.homecoming.power, share.troops
    if share.nationals_to and (together or not share.destinations):
        _send(war, share.nationals_to, troops.only(NATIONAL), shared=False)
    elif not share.destinations:
        war.tell(TroopsLost(power, None, troops, Cause.NO_HOME))
        _tick_off(war, troops, ())
    elif together and not share.evenly:
        _send(war, share.destinations[0], troops)
    else:
        sent = share.sent.copy()
        parcels = dict.fromkeys(share.destinations, NO_TROOPS)
        for unit, number in troops.units():
            for _ in range(number):
                space = min(parcels, key=lambda s: (sent[s], war.troops(s, power).total))
                parcels[space] = parcels[space].plus(Troops.of(unit))
                sent[space] += 1
        for space, parcel in parcels.items():
            if parcel:
                _send(war, space, parcel)


def _send(war: War, space: str, troops: Troops, *, shared: bool = True) -> None:
    assert war.homecoming is not None
    put(war, space, war.homecoming.power, troops)
    war.tell(TroopsReturned(war.homecoming.power, space, troops))
    _tick_off(war, troops, (space,) * troops.total if shared else ())


def _tick_off(war: War, troops: Troops, places: tuple[str, ...]) -> None:
    share = next_share(war)
    assert share is not None
    assert war.homecoming is not None
    power, waiting, sent = war.homecoming
    sent = () if troops == share.troops else sent + places
    war.homecoming = Homecoming(power, left, sent) if (left := waiting.minus(troops)) else None
