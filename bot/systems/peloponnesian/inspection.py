"""The map in words: all of it for a screen reader, or one place, leader or side."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from bot.systems.peloponnesian.goals import aims_of, wanted
from bot.systems.peloponnesian.odds.fights import awaiting
from bot.systems.peloponnesian.reports.status import standing
from bot.systems.peloponnesian.words import RATINGS_EXPLAINED, Words
from bot.table.menus import Suggestion
from bot.table.wording import bullets, counted, dotted, joined, lines, sentences
from rules.core.names import Names, capital, listing
from rules.peloponnesian.model.board import LinkKind
from rules.peloponnesian.model.terms import Duty, Segment
from rules.peloponnesian.view import ForceView, SpaceView, WarView

_WAYS = {LinkKind.LAND: "By land", LinkKind.SEA: "By sea", LinkKind.COMBINED: "By land or sea"}
_OFF_THE_MAP = {
    Duty.ABSENT: "not yet summoned",
    Duty.CUP: "waiting to be drawn",
    Duty.BOX: "gone home for this turn",
    Duty.ASIDE: "set aside for this turn",
}


class _Subject(NamedTuple):
    kind: Literal["space", "leader", "side"]
    id: str


def describe(view: WarView) -> str:
    """Whole sentences and no symbols: who stands where, what has changed, and who holds what."""
    words = Words(view.scenario)
    text = [standing(view).replace(" · ", ", ")]
    for power in view.powers:
        text += [f"**{words.adjective(power)} forces**", _forces(view, power)]
    marked = (f"{words.place(s.id)}: {m}." for s in view.spaces.values() if (m := _marks(words, s)))
    if marks := bullets(marked):
        text += ["**Marks of war**", marks]
    regions: dict[str, dict[str | None, list[str]]] = {}
    for space in view.spaces.values():
        region = regions.setdefault(view.board.spaces[space.id].region, {})
        kind = " (crossing only)" if space.closed else "" if space.fortified else " (open)"
        name = words.place(space.id) + kind
        region.setdefault(space.controller, []).append(name)
    text.append("**Who holds what.** Every place is a fortress unless marked.")
    for name, holders in regions.items():
        held = (
            f"{words.subject(power) + ' holds' if power else 'Neutral:'} {listing(at, most=99)}."
            for power, at in holders.items()
        )
        text.append(f"- {words.safe(name)}. {sentences(*held)}")
    return lines(*text)


def _forces(view: WarView, power: str) -> str:
    words, march = Words(view.scenario), view.operation
    stacks = [
        f"{words.place(f.space)}: {_force(view, f)}." for f in view.forces if f.power == power
    ]
    if march and march.power == power and march.leader:
        stacks.append(
            f"{words.place(march.space)}: {words.leader(march.leader)}, marching on"
            f" {words.place(march.objective)} with {words.troops(power, march.troops)}."
        )
    if box := view.powers[power].box:
        stacks.append(f"On the way home: {words.troops(power, box)}.")
    return bullets(stacks) or "None on the map."


def _force(view: WarView, force: ForceView) -> str:
    words = Words(view.scenario)
    leaders = listing(
        words.leader(name) + (" (ready)" if view.leaders[name].duty is Duty.READY else "")
        for name in force.leaders
    )
    troops = words.troops(force.power, force.troops)
    spent = force.troops.total - force.troops.guard - force.available.total
    if spent and view.segment is Segment.OPERATIONS:
        troops += f" ({spent} of them used this turn)" if force.available else " (used this turn)"
    if not force.troops:
        return f"{leaders}, alone"
    return f"{leaders} with {troops}" if leaders else troops


def _marks(words: Words, space: SpaceView) -> str:
    favour = f" in favour of {words.power(space.rebels_favour)}" if space.rebels_favour else ""
    unnamed = space.owner in (None, space.captor) or words.namesake(space.id, space.owner)
    owner = "" if unnamed else f" from {words.power(space.owner)}"
    return joined(
        ", ",
        f"in revolt{favour}" if space.in_rebellion else "",
        f"captured by {words.power(space.captor)}{owner}" if space.captor else "",
        f"besieged by {words.power(space.besieger)}" if space.besieger else "",
        "ravaged" if space.ravaged else "",
    )


def _subjects(view: WarView) -> dict[_Subject, list[str]]:
    """A city and its power can share a name, which then means the city."""
    scenario = view.scenario
    places = {_Subject("space", s.id): [s.name, *s.aliases] for s in view.board.spaces.values()}
    leaders = {_Subject("leader", m.id): [m.name, *m.aliases] for m in scenario.leaders.values()}
    sides = {
        _Subject("side", p.id): [f"{p.adjective} side", p.name] for p in scenario.powers.values()
    }
    return sides | leaders | places


def subjects(view: WarView) -> list[Suggestion]:
    """The occupied spaces come first."""
    occupied = {_Subject("space", force.space) for force in view.forces}
    named = sorted(_subjects(view).items(), key=lambda item: item[0] not in occupied)
    return [Suggestion.of(names[0], subject.kind) for subject, names in named]


def inspect(view: WarView, subject: str) -> str:
    kind, found = Names("space, leader or side", _subjects(view)).find(subject)
    return lines(*{"space": _space, "leader": _leader, "side": _side}[kind](view, found))


def topics(view: WarView, subject: str) -> list[str]:
    kind, found = Names("space, leader or side", _subjects(view)).find(subject)
    if kind != "space":
        return ["Leaders", "Operations"] if kind == "leader" else ["Pieces and tracks"]
    space = view.spaces[found]
    return [
        "Spaces and control",
        *(["Sieges"] if space.fortified else []),
        *(["Battle", "Zones of influence"] if space.forces else []),
        *(["Rebellion"] if space.in_rebellion else []),
    ]


def _space(view: WarView, place: str) -> Iterator[str]:
    words, space, printed = Words(view.scenario), view.spaces[place], view.board.spaces[place]
    yield f"## {words.place(place)}"
    yield "-# " + dotted(
        words.safe(printed.region),
        printed.terrain,
        "a fortress, taken only by siege" if space.fortified else "unfortified",
        "a home space" if place in view.scenario.homes else "",
        "a coalition space" if place in view.scenario.coalition else "",
    )
    held = f"Held by **{words.power(space.controller)}**" if space.controller else "Neutral"
    marks = _marks(words, space)
    yield f"{held}{f': {marks}' if marks else ''}."
    yield "Armies may cross it, but not stop." if space.closed else ""
    yield bullets(f"{words.side(force.power)}: {_force(view, force)}" for force in space.forces)
    if (march := view.operation) and march.space == place:
        escort = words.troops(march.power, march.troops)
        yield f"{words.leader(march.leader)} is here on the march, with {escort}."
    yield from dict.fromkeys(awaiting(view, place, force.power) for force in space.forces)
    if covering := view.covering(place):
        yield f"Within reach of the troops of {words.powers(covering)}."
    if seats := [seat.id for seat in view.scenario.seats if place in wanted(view, seat.id)]:
        yield f"It would count towards victory for {listing(map(words.seat, seats))}."
    for kind, way in _WAYS.items():
        near = [
            a if b == place else b for a, b, k in view.board.links if k is kind and place in (a, b)
        ]
        yield f"{way}: {words.places(near)}." if near else ""


def _whereabouts(view: WarView, leader: str) -> str:
    words, (duty, space) = Words(view.scenario), view.leaders[leader]
    if space:
        return f"at {words.place(space)}, {'ready' if duty is Duty.READY else 'used this turn'}"
    if duty is Duty.MARCHING and (march := view.operation):
        return f"at {words.place(march.space)}, marching on {words.place(march.objective)}"
    return _OFF_THE_MAP[duty]


def _leader(view: WarView, leader: str) -> Iterator[str]:
    words, man = Words(view.scenario), view.scenario.leaders[leader]
    yield f"## {words.leader(leader)}"
    yield f"{words.adjective(man.power)} leader: {words.ratings(leader)}."
    yield f"When drawn, he starts at {words.place(man.city)}."
    yield f"{capital(_whereabouts(view, leader))}."
    yield f"-# {RATINGS_EXPLAINED}"


def _side(view: WarView, power: str) -> Iterator[str]:
    words, held = Words(view.scenario), view.war.controlled(power)
    yield f"## {words.side(power)}"
    yield aims_of(words, view.scenario.powers[power].seat, view)
    yield from ("**Forces**", _forces(view, power), "**Leaders**")
    yield bullets(
        f"{words.leader(leader)} ({words.ratings(leader)}): {_whereabouts(view, leader)}"
        for leader in view.scenario.leaders_of[power]
    )
    yield f"**{counted(len(held), 'space')}**"
    yield words.places(held, most=len(held))
