"""Armies break up, and the SPs in the box return by their power's table (PW-HOME)."""

from functools import lru_cache

from rules.core import Action
from rules.core.records import record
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
from rules.peloponnesian.model.scenario import HomeRoute, Scenario
from rules.peloponnesian.model.state import Homecoming, Stage, Task, War, to_do
from rules.peloponnesian.model.terms import Cause
from rules.peloponnesian.model.troops import (
    FLEET,
    FOOT,
    HORSE,
    NATIONAL,
    NO_TROOPS,
    UNITS,
    Troops,
    Unit,
)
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
    war.schedule(*(to_do(Stage.EMPTY_BOX, power) for power in war.order), to_do(Stage.SETTLE))


def empty_box(war: War, task: Task) -> None:
    if troops := war.box.pop(task.power, NO_TROOPS):
        war.homecoming = Homecoming(task.power, troops)
        war.do_next(Question.HOME, task.power)


def usable(war: War, power: str, space: str) -> bool:
    """PW-HOME-5 and PW-RT-7."""
    return war.controller(space) in war.friends(power) and space not in war.rebels


@record
class Share:
    """The returning SPs of one row of the table, and where they may go."""

    troops: Troops
    destinations: tuple[str, ...]
    evenly: bool
    sent: tuple[str, ...]
    """Where each of this row's SPs has gone so far."""
    nationals_to: str | None
    """Where its nationals may still be recalled, outside the sharing."""

    def room(self, space: str) -> int:
        """The most that a destination can still be sent."""
        if not self.evenly:
            return self.troops.total
        placed = sum(map(self.sent.count, self.destinations))
        each, odd = divmod(self.troops.total + placed, len(self.destinations))
        others = (place for place in self.destinations if place != space)
        odd_ones_gone = sum(self.sent.count(place) > each for place in others) if self.sent else 0
        return max(each + (odd_ones_gone < odd) - self.sent.count(space), 0)

    @property
    def offers_choice(self) -> bool:
        places = len(self.destinations)
        if self.nationals_to or self.sent:
            return bool(places)
        alike = len(self.troops.units()) == 1
        return places > 1 and not (self.evenly and alike and self.troops.total % places == 0)


def next_share(war: War) -> Share | None:
    """The first row of the table that still has SPs to place."""
    if war.homecoming is None:
        return None
    power, troops, sent = war.homecoming
    row = _next_row(war.scenario, power, troops)
    going = troops.only(row.units)
    places = [space for space in row.to if usable(war, power, space)]
    places = places or [space for space in row.otherwise if usable(war, power, space)][:1]
    city = row.nationals_to
    recall = city and not sent and going.only(NATIONAL) and places != [city]
    city = city if recall and city and usable(war, power, city) else None
    return Share(going, tuple(places), row.evenly, sent, city)


@lru_cache(maxsize=4096)
def _next_row(scenario: Scenario, power: str, troops: Troops) -> HomeRoute:
    """SPs that are in no row of the table have nowhere to go."""
    state = scenario.powers[power]
    guard_row = HomeRoute((Unit.GUARD,), (state.capital,), False, (), None)
    rows = (row for row in (guard_row, *state.going_home) if troops.only(row.units))
    return next(rows, HomeRoute(UNITS, (), False, (), None))


def options(war: War, task: Task) -> list[Action]:
    share = next_share(war)
    if share is None or not share.offers_choice:
        return []
    actions = [DIVIDE_TOGETHER, DIVIDE_EVENLY]
    rooms = [(space, room) for space in share.destinations if (room := share.room(space))]
    for unit, number in share.troops.units():
        if share.nationals_to and unit in NATIONAL:
            actions += counted("recall", unit, number)
        for space, room in rooms:
            actions += counted("send", unit, min(number, room), space)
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
    elif len(share.destinations) == 1 or (together and not share.evenly):
        _send(war, share.destinations[0], troops)
    else:
        parcels = dict.fromkeys(share.destinations, NO_TROOPS)
        claims = {s: [share.sent.count(s), war.troops(s, power).total] for s in parcels}
        for unit, number in troops.units():
            for _ in range(number):
                space = min(claims, key=claims.__getitem__)
                parcels[space] = parcels[space].plus(Troops.of(unit))
                claims[space][0] += 1
        for space, parcel in parcels.items():
            if parcel:
                _send(war, space, parcel)


def _send(war: War, space: str, troops: Troops, *, shared: bool = True) -> None:
    assert war.homecoming is not None
    put(war, space, war.homecoming.power, troops)
    war.tell(TroopsReturned(war.homecoming.power, space, troops))
    _tick_off(war, troops, (space,) * troops.total if shared else ())


def _tick_off(war: War, troops: Troops, places: tuple[str, ...]) -> None:
    assert war.homecoming is not None
    power, waiting, sent = war.homecoming
    row = _next_row(war.scenario, power, waiting)
    sent = () if troops == waiting.only(row.units) else sent + places
    war.homecoming = Homecoming(power, left, sent) if (left := waiting.minus(troops)) else None
