"""A segment's picture: a close look at what it did."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from renders.greece import alt
from renders.greece.art import bands, icons
from renders.greece.art.sides import leader_name, looks
from renders.greece.figures import draw_figures
from renders.greece.news.gathering import edited, gather_news, homeward, moment
from renders.greece.news.notes import News, Note, Topic, Way
from renders.greece.news.unrest import in_suspense
from renders.greece.scenes.canvas import Window
from renders.greece.scenes.framing import CLOSE, MIDDLING, WIDE, frame
from renders.greece.scenes.vignette import INSET, Subject, Vignette
from renders.greece.spread import draw_spread
from renders.lettering import legible
from renders.picture import Picture
from rules.core import Event, GameEnded, SegmentEnded
from rules.peloponnesian.model import events as happened
from rules.peloponnesian.model.house_rules import victories
from rules.peloponnesian.model.terms import Cause, Ending
from rules.peloponnesian.view import WarView

Kind = TypeVar("Kind", bound=Event)

LOWEST, TALLEST, FOR_EACH_NOTE = 230, 392, 40
ROUTINE, MARCH = 170, 340
"""The height of a routine map before its notes, and the most for a march that met nobody."""
STIRRING = happened.BattleFought, happened.SiegeResolved, happened.Revolted, happened.HelotsRose
ENOUGH = 2
FEW = 4
"""A victory that turns on no more spaces than this makes a prize of each."""


def draw_segment(
    before: WarView,
    events: Sequence[Event],
    after: WarView,
    name: str = "",
    untold: happened.RevoltRolled | None = None,
) -> Picture:
    """The right picture for a segment, a part of one or a GM's edit.

    It is a map of the action, or of the spread of rebellion, or else the figures that moved.
    It goes by the segment's name, unless it is given another. From an `untold` roll on, it gives
    away no revolt that a table brings.
    """
    turn, segment = moment(after, events)
    segment = legible(name or segment, after.segment_name)
    caption = f"Turn {turn} · {segment}"
    if spreads := _all(events, happened.SpreadRolled):
        return draw_spread(before, events, after, spreads[-1], f"Turn {turn}")
    if untold:
        events, after = in_suspense(events, after, untold)
    news = _news(before, events, after)
    if not (news.notes or news.hops or _all(events, happened.OperationEnded)):
        return draw_figures(before, events, after, segment, f"Turn {turn}")

    subject = Subject(news, list(_featured(events, after, news)), list(_named(events, news)))
    title, power = _headline(events, after, news) or (segment, None)
    look = looks(after.scenario)[power]
    heading = bands.heading(title, caption.removesuffix(f" · {title}"), look.emblem, look.colour)
    vignette = Vignette(after, _window(events, after, subject), _thinned(subject))
    parts = heading, vignette.paint(), bands.strip(before, after)
    shown = dict.fromkeys([*vignette.featured, *vignette.shown])
    told = alt.happenings(after, news), alt.standing(after), alt.position(after, shown)
    return bands.stacked(parts, "segment", alt.compose(f"Map, {caption[:100]}: {title}.", *told))


def _all(events: Sequence[Event], kind: type[Kind]) -> list[Kind]:
    return [event for event in events if isinstance(event, kind)]


def _news(before: WarView, events: Sequence[Event], after: WarView) -> News:
    """With the notes in order of interest. A table's revolts have had pictures of their own."""
    news = gather_news(after, events)
    notes = list(news.notes)
    if not news.hops and not any(isinstance(e, SegmentEnded | GameEnded) for e in events):
        noted = {note.space for note in notes}
        notes += (note for note in edited(before, after) if note.space not in noted | news.won)
    for ended in _all(events, happened.OperationEnded):
        if ended.ending is Ending.ARRIVED:
            notes += _arrival(after, ended, notes)
    prizes, rolled = _prizes(after), _rolled(events)
    notes.sort(
        key=lambda note: (
            max(note.topic, Topic.NORTH) if note.space in rolled else note.topic,
            note.space not in prizes,
            -sum(side.troops.total for side in note.fighters),
        )
    )
    return replace(news, notes=tuple(notes), hops=(*news.hops, *homeward(events)))


def _arrival(view: WarView, ended: happened.OperationEnded, notes: Sequence[Note]) -> list[Note]:
    """What an army that has reached an enemy's space is there for."""
    here = view.spaces[ended.space]
    if any(note.space == here.id and note.topic < Topic.PLAN for note in notes):
        return []
    if any(view.hostile(ended.power, force.power) and force.troops for force in here.forces):
        return [Note(here.id, Topic.PLAN, icons.SWORDS, "Faces the enemy", ended.power)]
    if here.fortified and view.hostile(ended.power, here.controller):
        return [Note(here.id, Topic.PLAN, icons.TOWER, "At the walls", ended.power)]
    return []


def _prizes(view: WarView) -> set[str]:
    areas = (need.area for victory in victories(view.war) for need in victory.needs)
    few = (area.spaces for area in areas if area and len(area.spaces) <= FEW)
    return set(view.scenario.homes).union(*few)


def _rolled(events: Sequence[Event]) -> set[str]:
    return {e.space for e in _all(events, happened.Revolted) if e.cause is Cause.REVOLT_TABLE}


def _featured(events: Sequence[Event], view: WarView, news: News) -> Iterator[str]:
    yield from (note.space for note in news.notes[:1] if note.topic < Topic.NORTH)
    for ended in _all(events, happened.OperationEnded)[-1:]:
        if ended.ending is not Ending.INCITEMENT_FAILED:
            yield ended.space
    if view.operation and view.operation.space:
        yield view.operation.space
    yield from (note.space for note in news.notes if note.topic <= Topic.PLAN)
    homes = sorted(_all(events, happened.TroopsReturned), key=lambda home: -home.troops.total)
    yield from (home.space for home in homes)
    yield from (note.space for note in news.notes if note.topic is Topic.MUSTER)
    if _all(events, happened.HelotsRose) and view.scenario.helots:
        yield from view.scenario.helots.spaces
    yield from (hop.origin for hop in news.hops if hop.way is Way.INTERCEPTION)


def _named(events: Sequence[Event], news: News) -> Iterator[str]:
    yield from (hop.origin for hop in news.hops[:1])
    yield from (began.objective for began in _all(events, happened.OperationBegan))
    yield from (muster.space for muster in _all(events, happened.Activated))
    yield from (hop.origin for hop in news.hops if hop.way is Way.HOMEWARD)
    yield from (note.space for note in news.notes)


def _window(events: Sequence[Event], view: WarView, subject: Subject) -> Window:
    """Fighting is seen closely, even if the way to it runs out of sight."""
    notes, hops = subject.news.notes, subject.news.hops[::-1]
    asides = _rolled(events) | {note.space for note in notes if note.topic is Topic.NORTH}
    heart = [space for space in subject.featured if space not in asides]
    fought = any(note.topic <= Topic.SIEGE and note.space in heart for note in notes)
    march = [hop.origin for hop in hops if hop.way is not Way.GATHERING]
    tagged = sum(note.topic is not Topic.RAVAGE for note in notes)
    north = view.scenario.northern_states
    if north and not heart and any(note.topic is Topic.NORTH for note in notes):
        heart = list(north.spaces)
    lowest, tallest = LOWEST + FOR_EACH_NOTE * (tagged + fought), TALLEST
    if not (subject.news.won or any(isinstance(event, STIRRING) for event in events)):
        if not _all(events, happened.Moved):
            lowest = tallest = min(ROUTINE + FOR_EACH_NOTE * max(tagged, len(heart), 1), MARCH)
        elif not _all(events, happened.Skirmished):
            tallest = MARCH
    return frame(
        bands.WIDTH,
        min(lowest, tallest),
        tallest,
        (heart, WIDE),
        (march, CLOSE if fought else WIDE),
        ((end for hop in hops for end in hop[:2]), CLOSE if fought else MIDDLING),
        ((note.space for note in notes), CLOSE if heart else WIDE),
        aside=INSET,
    )


def _thinned(subject: Subject) -> Subject:
    """A space has one tag, and small matters have none if there are enough without them."""
    notes: list[Note] = []
    tagged: set[str] = set()
    topics = Counter(note.topic for note in subject.news.notes)
    for note in subject.news.notes:
        ravages = topics[Topic.RAVAGE] if note.topic is Topic.RAVAGE else 0
        again = note.space in tagged or (ravages and notes and notes[-1].topic is Topic.RAVAGE)
        small = note.topic > Topic.PLAN and max(len(tagged), topics[Topic.MUSTER] - 1) >= ENOUGH
        if again or small:
            notes.append(note._replace(words=""))
        else:
            notes.append(note._replace(place=f"{ravages} spaces") if ravages > 1 else note)
            tagged.add(note.space)
    return replace(subject, news=replace(subject.news, notes=tuple(notes)))


def _headline(events: Sequence[Event], view: WarView, news: News) -> tuple[str, str | None] | None:
    """What mattered most, and the power that did it."""
    name = view.board.name
    for note in news.notes:
        if note.headline:
            others = sum(each.headline == note.headline for each in news.notes) - 1
            rest = f" and {others} more" if others and note.headline.endswith("{}") else ""
            return note.headline.replace("{}", (note.place or name(note.space)) + rest), note.power
    for ended in _all(events, happened.OperationEnded)[-1:]:
        who, where = leader_name(view.scenario, ended.leader), name(ended.objective)
        if ended.ending is not Ending.ARRIVED:
            return f"{who} cannot reach {where}", ended.power
        if not news.hops:
            return f"{who} musters at {where}", ended.power
        way = "on" if view.hostile(ended.power, view.spaces[ended.space].controller) else "to"
        goes = "sails to" if ended.troops.fleet else f"marches {way}"
        return f"{who} {goes} {where}", ended.power
    if (march := view.operation) and march.leader:
        who = leader_name(view.scenario, march.leader)
        return f"{who} makes for {name(march.objective)}", march.power
    return None
