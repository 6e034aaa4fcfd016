"""Editing troops and leaders."""

import re
from collections.abc import Sequence

from rules.core import Ambiguous, Change, Edit, Illegal
from rules.core.names import Names, fold, listing
from rules.peloponnesian.edits.fields import Field, always, every_power, every_space, open_space
from rules.peloponnesian.model.actions import Question
from rules.peloponnesian.model.events import TroopsLost, TroopsRaised
from rules.peloponnesian.model.scenario import Scenario
from rules.peloponnesian.model.state import Posting, War
from rules.peloponnesian.model.terms import Cause, Duty
from rules.peloponnesian.model.troops import NO_TROOPS, Troops, read_troops
from rules.peloponnesian.position.changes import eliminate, enlist
from rules.peloponnesian.position.control import present, settle

_BOX, _EXPEDITION = "box", "expedition"
_MOST_OF_A_KIND = 99
_OFF_THE_MAP = Names("place", {Duty.CUP: ["cup", "the cup"], Duty.BOX: ["box", "the box", "home"]})


def _force_named(war: War, target: str) -> tuple[str, str]:
    """A place and a power, from "Tegea", "Tegea, Thebes", "box Sparta" or "expedition"."""
    scenario, words = war.scenario, fold(target).split()
    if words == [_EXPEDITION]:
        if war.operation is None or not war.operation.leader:
            raise Illegal("No expedition is under way. Name a space.")
        return _EXPEDITION, war.operation.power
    for cut in range(1, min(len(words), 4)):
        if power := scenario.power_names.exactly(" ".join(words[cut:])):
            place = " ".join(words[:cut])
            return _BOX if place == _BOX else open_space(war, place), power
    space = open_space(war, target)
    powers = list(war.forces.get(space) or filter(None, [war.controller(space)]))
    if len(powers) != 1:
        examples = (f"“{war.place_name(space)}, {power}”" for power in every_power(scenario))
        raise Ambiguous(f"Say whose troops: {listing(examples, 'or')}.")
    return space, powers[0]


def _troops_in(war: War, place: str, power: str) -> Troops:
    if place == _EXPEDITION:
        return war.expedition.troops
    return war.box.get(power, NO_TROOPS) if place == _BOX else war.troops(place, power)


def _wanted(before: Troops, value: str) -> Troops:
    """All the troops, or after a sign those to add or take away."""
    text = value.strip()
    if text.startswith("+"):
        return before.plus(read_troops(text[1:]))
    if text.startswith(("-", "−", "–")):
        if min(after := before.minus(read_troops(text[1:]))) < 0:
            raise Illegal(f"You cannot take away more than is there, which is {before}.")
        return after
    return read_troops(text.removeprefix("="))


def set_troops(war: War, edit: Edit) -> Change:
    place, power = _force_named(war, edit.target)
    before = _troops_in(war, place, power)
    after = _wanted(before, edit.value)
    kept = before.common(after)
    added, removed = after.minus(kept), before.minus(kept)
    if max(after) > _MOST_OF_A_KIND:
        raise Illegal(f"A force may have at most {_MOST_OF_A_KIND} SPs of one kind.")
    capital = war.scenario.powers[power].capital
    if added.guard and place != capital:
        raise Illegal(f"A Home Guard stands only in {war.place_name(capital)}. Give hoplites.")
    if place == _EXPEDITION:
        _set_expedition(war, after)
        where = f"with {war.leader_name(war.expedition.leader)}"
        _account(war, power, war.expedition.space, added, removed)
        settle(war, war.expedition.space)
    elif place == _BOX:
        war.box = {p: troops for p, troops in (war.box | {power: after}).items() if troops}
        where = "in the Going Home box"
        _account(war, power, None, added, removed)
    else:
        _check_footing(war, place, power, added)
        enlist(war, place, power, added, Cause.GM)
        eliminate(war, place, power, removed, Cause.GM)
        settle(war, place)
        where = f"in {war.place_name(place)}"
    return Change(
        f"The {war.scenario.powers[power].adjective} force {where}", str(before), str(after)
    )


def _set_expedition(war: War, troops: Troops) -> None:
    march = war.expedition
    if march.goal is not None:
        raise Illegal(
            "The expedition is in mid-march, and may be about to fight. "
            "Wait until it halts, or rewind to before it set out."
        )
    _check_footing(war, march.space, march.power, troops)
    march.troops, march.holding = troops, march.holding and bool(troops)


def _account(war: War, power: str, space: str | None, added: Troops, removed: Troops) -> None:
    if added:
        war.tell(TroopsRaised(power, space, added, Cause.GM))
    if removed:
        war.tell(TroopsLost(power, space, removed, Cause.GM))


def _check_footing(war: War, space: str, power: str, troops: Troops) -> None:
    if troops.fleet and not war.scenario.board.by_sea[space]:
        raise Illegal(f"{war.place_name(space)} is inland. Put the ships in a port.")
    if troops:
        _check_allowed(war, space, power)


def _check_allowed(war: War, space: str, power: str) -> None:
    state = war.scenario.powers[power]
    if state.forbidden and space in state.forbidden.spaces:
        raise Illegal(
            f"{state.name} may not enter {state.forbidden.name}. Name a space outside it."
        )


def set_activated(war: War, edit: Edit) -> Change:
    space, power = _force_named(war, edit.target)
    if (force := war.forces.get(space, {}).get(power)) is None:
        raise Illegal("Name a space where that power has troops. Add some with “troops”.")
    mobile = force.troops._replace(guard=0)
    spent = mobile if fold(edit.value) == "all" else _wanted(force.activated, edit.value)
    if spent.common(mobile) != spent:
        raise Illegal(f"The troops there that can march are {mobile}. Name some of those.")
    war.forces[space][power] = force._replace(activated=spent)
    what = f"What {war.power_name(power)} has activated in {war.place_name(space)}"
    return Change(what, str(force.activated), str(spent))


def check_free(war: War, leader: str) -> None:
    """Refuse to move a leader whom the pending decision is about."""
    name, task = war.leader_name(leader), war.agenda[-1]
    if war.posts[leader].duty is Duty.MARCHING:
        raise Illegal(f"{name} is on the march. Wait until his operation ends, or rewind.")
    if task.stage is Question.STATION and task.detail == leader:
        raise Illegal(f"{name} is being given his post. Wait for that, or act for his player.")


def whereabouts(war: War, leader: str) -> str:
    duty, space = war.posts[leader]
    if space:
        return f"{duty} in {war.place_name(space)}"
    return {Duty.ABSENT: "out of play", Duty.ASIDE: "set aside"}.get(duty, f"in the {duty}")


def post_leader(war: War, leader: str, post: Posting) -> None:
    power = war.scenario.leaders[leader].power
    if post.space:
        _check_allowed(war, post.space, power)
        if war.enemies_in(post.space, power) and power not in present(war, post.space):
            raise Illegal("He cannot stand alone among enemies. Give him “troops” there first.")
    war.posts[leader] = post


def set_leader(war: War, edit: Edit) -> Change:
    leader = war.scenario.leader_names.find(edit.target)
    check_free(war, leader)
    name, before = war.leader_name(leader), whereabouts(war, leader)
    if war.posts[leader].duty is Duty.ABSENT:
        raise Illegal(f"{name} is out of play. Bring him in with “reinforcement” first.")
    words = fold(edit.value).split()
    duty = Duty.USED if Duty.USED in words else Duty.READY
    place = " ".join(word for word in words if not re.fullmatch("used|ready|in|at", word))
    if off_map := _OFF_THE_MAP.exactly(place):
        post_leader(war, leader, Posting(off_map))
    else:
        stays = war.posts[leader].space if words and not place else None
        post_leader(war, leader, Posting(duty, stays or open_space(war, place)))
    return Change(name, before, whereabouts(war, leader))


def _forces(scenario: Scenario) -> list[str]:
    powers, spaces = every_power(scenario), every_space(scenario)
    return [*spaces, _EXPEDITION, *(f"{s}, {power}" for s in (*spaces, _BOX) for power in powers)]


def _likely_troops(war: War, target: str) -> Sequence[str]:
    now = _troops_in(war, *_force_named(war, target))
    fewer = (f"-{Troops.of(unit)}" for unit, _ in now.units())
    return list(dict.fromkeys((str(now), "none", "+1H", "+1C", "+1N", "+1aH", *fewer)))


FIELDS = (
    Field(
        "troops",
        "a space, and the power if need be → 2H 1aC, +1H, -1N or none",
        _forces,
        _likely_troops,
        set_troops,
    ),
    Field(
        "activated",
        "a space, and the power if need be → the SPs there that have marched: 2H, all or none",
        every_space,
        always("none", "all"),
        set_activated,
    ),
    Field(
        "leader",
        "a leader → a space (add “used” if he has led this turn), cup or box",
        lambda scenario: [leader.name for leader in scenario.leaders.values()],
        lambda war, target: ("ready", "used", "cup", "box", *every_space(war.scenario)),
        set_leader,
        ("leaders",),
    ),
)
