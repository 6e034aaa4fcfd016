"""A picture in words, for those who cannot see it. What matters most comes first."""

from collections.abc import Iterable, Iterator, Sequence

from renders.greece.art.sides import LONGEST_NAME, leader_name, side_name
from renders.greece.news.notes import News, Note, Topic, Way
from renders.picture import LONGEST_ALT
from rules.peloponnesian.view import ForceView, WarView


def compose(heading: str, *parts: Iterable[str]) -> str:
    """As many whole sentences as fit."""
    text = heading
    for sentences in parts:
        for sentence in sentences:
            if len(text) + len(sentence) < LONGEST_ALT:
                text += " " + sentence
    return text


def standing(view: WarView) -> Iterator[str]:
    for tracks in view.powers.values():
        yield (
            f"{_side(view, tracks.id)} holds {tracks.spaces} spaces, with "
            f"{tracks.treasury:,} talents and Bellicosity {tracks.bellicosity}."
        )


def holders(view: WarView, spaces: Sequence[str]) -> Iterator[str]:
    held = (f"{view.board.name(s)} ({_side(view, view.spaces[s].controller)})" for s in spaces)
    return listed("In the middle", held)


def happenings(view: WarView, news: News) -> Iterator[str]:
    name = view.board.name
    for power in view.powers:
        marched = Way.MARCH, Way.GATHERING
        if hops := [hop for hop in news.hops if hop.way in marched and hop.power == power]:
            start, end = name(hops[0].origin), name(hops[-1].space)
            yield f"{_side(view, power)} marched from {start} to {end}."
    noted = (_note(view, note) for note in news.notes if note.topic is not Topic.RAVAGE)
    yield from listed("Marked", noted)
    for title, way in ("Revolt spread", Way.SPREAD), ("Went home", Way.HOMEWARD):
        ways = (f"{name(hop.origin)} to {name(hop.space)}" for hop in news.hops if hop.way is way)
        yield from listed(title, ways)


def position(view: WarView, shown: Iterable[str]) -> Iterator[str]:
    name = view.board.name
    spaces = [view.spaces[space] for space in shown]
    yield from listed("Besieged", (name(space.id) for space in spaces if space.besieger))
    yield from listed("In revolt", (name(space.id) for space in spaces if space.in_rebellion))
    forces = [force for space in spaces for force in space.forces]
    forces.sort(key=lambda force: (not force.leaders, -force.troops.total))
    yield from listed("Main forces", (_force(view, force) for force in forces), 6)
    yield from listed("Ravaged", (name(space.id) for space in spaces if space.ravaged))


def listed(title: str, items: Iterable[str], most: int = 8) -> Iterator[str]:
    if found := list(items):
        rest = f" and {len(found) - most} more" if len(found) > most else ""
        yield f"{title}: {', '.join(found[:most])}{rest}."


def _side(view: WarView, power: str | None) -> str:
    return side_name(view.scenario, power) if power else "neutral"


def _note(view: WarView, note: Note) -> str:
    tolls = (
        f"; {_side(view, side.power)} lost {side.lost.total} of {side.troops.total}"
        for side in note.fighters
        if side.lost
    )
    place = note.place[:LONGEST_NAME] or view.board.name(note.space)
    return f"{place} ({note.words}{''.join(tolls)})"


def _force(view: WarView, force: ForceView) -> str:
    leaders = (leader_name(view.scenario, leader) for leader in force.leaders)
    who = next(leaders, _side(view, force.power))
    return f"{who} with {force.troops.total} at {view.board.name(force.space)}"
