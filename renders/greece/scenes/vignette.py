"""A part of the map with only what matters lettered, large enough for a phone at any scale."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from PIL import Image, ImageOps

from renders.greece.art import markers, names, plaques, tags
from renders.greece.art.plaques import Plaque
from renders.greece.art.sides import looks
from renders.greece.news.notes import News, Note, Topic
from renders.greece.scenes import land
from renders.greece.scenes.canvas import Window
from renders.greece.scenes.framing import CLOSE, MIDDLING
from renders.greece.scenes.marks import draw_hops, draw_rings
from renders.greece.scenes.placing import LETTERING, SOLID, Ground, nearest, within
from renders.greece.scenes.theatre import Theatre
from renders.palette import GOLD, INK
from renders.sprites import Sprite
from rules.peloponnesian.model.terms import Contingent
from rules.peloponnesian.view import ForceView, SpaceView, WarView

INSET = 140
MOST_TAGS, MOST_STACKS, MOST_TALLIES, MOST_NAMES = 7, 6, 10, 10
BESIDE, NEAR, ANYWHERE = (20,), (24, 34, 48, 66), (30, 42, 58, 80, 110, 150, 200)
BYSTANDER, ROUTE = 12, 70
"""What it costs to cover a cell of a town that has no part in the story, and of an arrow."""
FREE, ROOM, SQUEEZE = 130, 700, 4000
"""The most that a spot may cost: for a name that can be spared, a stack, and a tag."""
COMPASS = "→↘↓↙←↖↑↗"


@dataclass(frozen=True, slots=True)
class Subject:
    """What a vignette is about. Each list runs from the most important."""

    news: News
    featured: Sequence[str] = ()
    """Named, with their stacks in full."""
    named: Sequence[str] = ()
    """Named if there is room."""
    tokens: Mapping[str, Sprite] = field(default_factory=dict)
    """Drawn in place of their towns."""
    rewound: Mapping[str, SpaceView] = field(default_factory=dict)
    """Spaces to show otherwise than the view has them."""
    troops: bool = True
    inset: bool = True


class Vignette:
    def __init__(self, view: WarView, window: Window, subject: Subject) -> None:
        self.view, self.window, self.subject = view, window, subject
        self.looks = looks(view.scenario)
        self.spaces = {**view.spaces, **subject.rewound}
        self.shown = {s: at for s in self.spaces if within(at := window.at(s), window.inside(8))}
        self.featured = [space for space in dict.fromkeys(subject.featured) if space in self.shown]
        self.ground = Ground(window.box, window.inside(4))
        self.size = round(0.6 + 0.4 * window.scale, 2)
        self._pointers: list[tuple[Sprite, tuple[int, int]]] = []
        self._labels: list[tuple[Sprite, tuple[int, int]]] = []
        self._lettered: set[str] = set()

    def paint(self) -> Image.Image:
        window, ground, news = self.window, self.ground, self.subject.news
        held = land.holders(self.spaces.values(), self.looks, news.won)
        links = self.view.board.links if window.scale >= MIDDLING else ()
        canvas = land.paint_land(window, held, links)
        land.scorch(canvas, self.spaces.values())
        lit = {note.space for note in news.notes if note.topic <= Topic.SIEGE}
        for space in self.shown:
            size = self.size if space in self.featured else self._town_size(space)
            draw_rings(canvas, ground, [self.spaces[space]], self.looks, lit, 0.85 * size)
        draw_hops(canvas, ground, news.hops, self.looks, ROUTE)

        self._letter()
        for sprite, at in self._pointers:
            canvas.stamp(sprite, at)
        for space in sorted(self.shown, key=self.featured.__contains__):
            canvas.stamp(self._town(space), self.shown[space])
        for note in news.notes:
            if note.topic in (Topic.RAVAGE, Topic.MUSTER) and note.space in self.shown:
                (x, y), reach = self.shown[note.space], round(16 * self._town_size(note.space))
                mustered = markers.badge(note.icon, GOLD, INK, 11)
                badge = markers.ravages() if note.topic is Topic.RAVAGE else mustered
                canvas.stamp(badge, (x + reach, y - reach))
        for sprite, at in self._labels:
            canvas.stamp(sprite, at)
        return canvas.image

    def _town_size(self, space: str) -> float:
        if space in self.featured:
            return self.size
        return max(0.2 + 0.58 * self.window.scale, 0.7 * (space in self._lettered))

    def _town(self, space: str) -> Sprite:
        here = self.spaces[space]
        return self.subject.tokens.get(space) or markers.town_of(
            self.view.scenario, here, self.looks[here.controller], self._town_size(space)
        )

    def _letter(self) -> None:
        """Find room for each thing in order of importance, leaving out what there is none for."""
        for space, at in self.shown.items():
            vital = space in self.featured or space in self.subject.tokens
            reach = 16 if vital else round(17 * self._town_size(space))
            self.ground.keep([at], reach, SOLID if vital else BYSTANDER)
        if self.subject.inset:
            self._inset()
        forces = [f for f in plaques.forces_shown(self.view) if f.space in self.shown]
        forces = forces if self.subject.troops else []
        chief = [force for space in self.featured for force in forces if force.space == space]
        notes = [note for note in self.subject.news.notes if note.words]

        for note in notes[:1]:
            self._tag(note, math.inf)
        placed = [force for force in chief[:2] if self._stack(force, SQUEEZE)]
        for note in notes[1:MOST_TAGS]:
            self._tag(note, SQUEEZE if note.topic <= Topic.PLAN else ROOM)
        for space in self.featured:
            self._name(space, NEAR, SQUEEZE)
        placed += [force for force in chief[2:MOST_STACKS] if self._stack(force, ROOM)]
        for space in self.subject.named:
            self._name(space, NEAR[:1], 2 * FREE)
        others = [force for force in forces if force.troops and force not in placed]
        others.sort(key=lambda force: (force not in chief, -force.troops.total))
        for force in others[: round(MOST_TALLIES * self.window.scale)]:
            self._tally(force, ROOM if force in chief or force.troops.total > 2 else 2 * FREE)
        for space in () if self.subject.tokens else self._landmarks():
            self._name(space, BESIDE, FREE)

    def _landmarks(self) -> list[str]:
        """The chief cities, and then, in a close look, the spaces nearest to the action."""
        middle = self.shown[self.featured[0]] if self.featured else self.window.box[:2]
        chief = [space for space in self.shown if space in names.CHIEF_CITIES]
        others = sorted(self.shown, key=lambda space: math.dist(self.shown[space], middle))
        return chief + others[: MOST_NAMES if self.window.scale >= CLOSE else 0]

    def _inset(self) -> None:
        """In the corner where it hides least."""
        news = self.subject.news
        theatre = Theatre(self.spaces.values(), self.looks, INSET - 10)
        if not all(hop.origin in self.shown and hop.space in self.shown for hop in news.hops):
            theatre.trace(news.hops)
        theatre.outline(self.window)
        noted = {note.space for note in news.notes if note.topic <= Topic.SIEGE}
        theatre.dot(sorted((noted | set(self.subject.tokens)) - set(self.shown)))
        image = ImageOps.expand(theatre.image, 3, INK).convert("RGBA")
        left, top, right, bottom = self.window.box
        corners = [
            (x, y, x + image.width, y + image.height)
            for x in (right - image.width, left)
            for y in (top, bottom - image.height)
        ]
        box = min(corners, key=self.ground.hidden_by)
        self.ground.reserve(box)
        self._labels.append((Sprite(image), box[:2]))

    def _tag(self, note: Note, most: float) -> None:
        """A note out of sight is pinned to the edge, with an arrow that points to it."""
        at, place = self.window.at(note.space), note.place or self.view.board.name(note.space)
        in_sight = note.space in self.shown
        if not in_sight:
            if note.topic > Topic.PLAN:
                return
            edge = nearest(at, self.window.inside(4))
            turns = math.atan2(at[1] - edge[1], at[0] - edge[0]) / math.tau
            at, place = edge, f"{place} {COMPASS[round(8 * turns) % 8]}"
        tallies = [
            plaques.tally_of(side.troops, self.looks[side.power].colour, _toll(side))
            for side in note.fighters
        ]
        colour = self.looks[note.power].colour
        tag = tags.tag(note.icon, colour, place, note.words, note.die, tallies)
        gaps = ANYWHERE if in_sight else (4, *ANYWHERE)
        if self._put(tag, at, gaps, most, pointed=in_sight) and not note.place:
            self._lettered.add(note.space)

    def _stack(self, force: ForceView, most: float) -> bool:
        stack = plaques.stack_of(self.view, force, self.looks[force.power])
        return self._put(stack, self.shown[force.space], NEAR, most)

    def _tally(self, force: ForceView, most: float) -> None:
        tally = plaques.tally_of(force.troops, self.looks[force.power].colour)
        rim = round(17 * self._town_size(force.space))
        self._put(tally, self.shown[force.space], (rim + 5, rim + 14), most, rim=rim)

    def _put(
        self,
        plaque: Plaque,
        at: tuple[int, int],
        gaps: tuple[int, ...],
        most: float,
        *,
        pointed: bool = True,
        rim: int = 14,
    ) -> bool:
        cost, box = self.ground.find(at, plaque.size, gaps, under=most)
        if cost >= most:
            return False
        self.ground.claim(at, box)
        self._labels.append((plaque.sprite, box[:2]))
        if pointed:
            x, y = nearest(at, box, 11)
            self._pointers.append((plaques.pointer((x - at[0], y - at[1]), plaque.colour, rim), at))
        return True

    def _name(self, space: str, gaps: tuple[int, ...], most: float) -> None:
        if space in self.shown and space not in self._lettered:
            at, name = self.shown[space], self.view.board.name(space)
            cost, box = self.ground.find(at, names.name_size(space, name), gaps, under=most)
            if cost < most:
                self._lettered.add(space)
                self.ground.claim(at, box, LETTERING)
                self._labels.append((names.space_name(space, name), box[:2]))
                if math.dist(at, foot := nearest(at, box)) > NEAR[1]:
                    self._pointers.append((plaques.thread((foot[0] - at[0], foot[1] - at[1])), at))


def _toll(side: Contingent) -> str:
    return (
        f"{side.troops.total} → {side.troops.total - side.lost.total}"
        if side.lost
        else str(side.troops.total)
    )
