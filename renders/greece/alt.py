"""A map in words, for those who cannot see it. What matters most comes first."""

from collections.abc import Iterable, Iterator, Sequence

from renders.greece.news import News, Way
from renders.picture import LONGEST_ALT
from rules.peloponnesian.view import ForceView, WarView

LONGEST_NAME = 60


def describe(view: WarView, news: News, heading: str, shown: Sequence[str]) -> str:
    """As many whole sentences as fit, about the spaces `shown`, which come in order of interest."""
    text = heading
    for sentence in _sentences(view, news, shown):
        if len(text) + len(sentence) < LONGEST_ALT:
            text += " " + sentence
    return text


def _sentences(view: WarView, news: News, shown: Sequence[str]) -> Iterator[str]:
    name = view.board.name
    spaces = [view.spaces[space] for space in shown]
    if len(shown) == len(view.spaces):
        for tracks in view.powers.values():
            yield (
                f"{_side(view, tracks.id)} holds {tracks.spaces} spaces, with "
                f"{tracks.treasury:,} talents and Bellicosity {tracks.bellicosity}."
            )
    else:
        holders = (f"{name(s.id)} ({_side(view, s.controller)})" for s in spaces[:5])
        yield from _listed("In the middle", holders)

    for power in view.powers:
        if hops := [hop for hop in news.hops if hop.way is Way.MARCH and hop.power == power]:
            start, end = name(hops[0].origin), name(hops[-1].space)
            yield f"{_side(view, power)} marched from {start} to {end}."
    noted = (
        f"{n.place[:LONGEST_NAME] or name(n.space)} ({n.words[:LONGEST_NAME]})"
        for n in news.notes
        if n.space in shown
    )
    yield from _listed("Marked", noted)
    spreads = (f"{name(h.origin)} to {name(h.space)}" for h in news.hops if h.way is Way.SPREAD)
    yield from _listed("Revolt spread", spreads)
    yield from _listed("Besieged", (name(space.id) for space in spaces if space.besieger))
    yield from _listed("In revolt", (name(space.id) for space in spaces if space.in_rebellion))
    forces = [force for space in spaces for force in space.forces]
    forces.sort(key=lambda force: (not force.leaders, -force.troops.total))
    yield from _listed("Main forces", (_force(view, force) for force in forces), 6)
    yield from _listed("Ravaged", (name(space.id) for space in spaces if space.ravaged))


def _listed(title: str, items: Iterable[str], most: int = 8) -> Iterator[str]:
    if found := list(items):
        rest = f" and {len(found) - most} more" if len(found) > most else ""
        yield f"{title}: {', '.join(found[:most])}{rest}."


def _side(view: WarView, power: str | None) -> str:
    return view.scenario.powers[power].name[:LONGEST_NAME] if power else "neutral"


def _force(view: WarView, force: ForceView) -> str:
    leaders = (view.scenario.leaders[leader].name[:LONGEST_NAME] for leader in force.leaders)
    who = next(leaders, _side(view, force.power))
    return f"{who} with {force.troops.total} at {view.board.name(force.space)}"
