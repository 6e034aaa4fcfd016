"""The position and the news, painted layer by layer."""

import math
from collections.abc import Iterator, Sequence

from renders.greece import lines, markers, names, plaques
from renders.greece.canvas import Canvas
from renders.greece.geography import site
from renders.greece.land import paint_land
from renders.greece.markers import Kind
from renders.greece.news import News, Note, Topic, Way
from renders.greece.placing import Ground, nearest, within
from renders.greece.plaques import Commander, Plaque
from renders.greece.sides import REBELLION, Looks
from renders.sprites import Box, Sprite
from rules.peloponnesian.model.terms import Duty
from rules.peloponnesian.model.troops import NO_TROOPS
from rules.peloponnesian.view import ForceView, SpaceView, WarView

Placed = tuple[str, Plaque, Box]

MOST_WORDED_TAGS = 8
"""Beyond this many, tags lose their words, lest they bury the map."""


class Scene:
    def __init__(self, view: WarView, looks: Looks, news: News, window: Box) -> None:
        self.view, self.looks, self.news = view, looks, news
        self.canvas = Canvas(window)

    def paint(
        self, whole: Box, inside: Box, panels: Sequence[Box] = (), focus: str | None = None
    ) -> None:
        """Paint what is `inside` the frame, which may be less than the `whole` map."""
        view, canvas = self.view, self.canvas
        ground = Ground(whole, inside, tuple(view.spaces), view.board.links)
        for panel in panels:
            ground.reserve(panel)

        lit = self.news.sites | {focus} if focus else self.news.sites
        paint_land(canvas, view, self.looks, self.news.won)
        for sea, at in names.SEAS.items():
            canvas.stamp(names.sea_name(sea), at)
        for link in view.board.links:
            canvas.stamp(lines.link(link))
        for space, ring in self._rings(lit):
            canvas.stamp(ring, site(space).at)
            ground.ring(space)
        self._arrows(ground)

        shown = [space for space in view.spaces if within(site(space).at, inside)]
        name_boxes = ground.letter(shown)
        placed = [*self._place_stacks(ground, lit, shown), *self._place_tags(ground, shown)]
        for space, plaque, box in placed:
            x, y = at = site(space).at
            foot = nearest(at, box, 11)
            canvas.stamp(plaques.pointer((foot[0] - x, foot[1] - y), plaque.colour), at)
        for here in view.spaces.values():
            self._town(here, name_boxes.get(here.id, site(here.id).name_box))
        for space, box in name_boxes.items():
            canvas.stamp(names.space_name(space, view.board.name(space)), box[:2])
        for _, plaque, box in placed:
            canvas.stamp(plaque.sprite, box[:2])

    def _rings(self, lit: set[str]) -> Iterator[tuple[str, Sprite]]:
        for space in self.view.spaces.values():
            if space.besieger:
                yield space.id, markers.siege_lines(self.looks[space.besieger].colour)
            elif space.id in lit:
                yield space.id, markers.spotlight()
            if space.in_rebellion:
                yield space.id, markers.uprising()

    def _town(self, space: SpaceView, name_box: Box) -> None:
        x, y = at = site(space.id).at
        scenario = self.view.scenario
        kind = Kind.FORTRESS if space.fortified else Kind.OPEN
        if space.id in scenario.passages:
            kind = Kind.PASSAGE
        capital = any(power.capital == space.id for power in scenario.powers.values())
        self.canvas.stamp(markers.town(kind, self.looks[space.controller], capital), at)

        # Badges go on the side away from the name.
        left, top, right, bottom = name_box
        x += -19 if left + right > 2 * x else 19
        rise = -17 if top + bottom > 2 * y else 17
        if space.ravaged:
            self.canvas.stamp(markers.ravages(), (x, y + rise))
        if any(self.view.hostile(a.power, b.power) for a in space.forces for b in space.forces):
            self.canvas.stamp(markers.standoff(), (x, y - rise if space.ravaged else y + rise))

    def _arrows(self, ground: Ground) -> None:
        for origin, space, way, power in sorted(
            self.news.hops, key=lambda hop: hop.way is Way.MARCH
        ):
            colour = REBELLION if way is Way.SPREAD else self.looks[power].colour
            bold = way in (Way.MARCH, Way.SPREAD)
            self.canvas.stamp(lines.arrow(origin, space, colour, bold))
            ground.follow(lines.course(origin, space), lines.arrowhead(origin, space))

    def _place_stacks(self, ground: Ground, lit: set[str], shown: list[str]) -> Iterator[Placed]:
        """Those in the news first, and then the largest, which are the hardest to place."""
        forces = [force for force in self._forces() if force.space in shown]
        forces.sort(key=lambda force: (force.space not in lit, -math.prod(self._stack(force).size)))
        for force in forces:
            space, stack = force.space, self._stack(force)
            if ground.strays(space, stack.size):
                stack = self._stack(force, self.view.board.name(space))
            minor = space not in lit and not force.leaders
            yield space, stack, ground.place(space, stack.size, may_be_cut=minor)

    def _forces(self) -> Iterator[ForceView]:
        yield from self.view.forces
        if (march := self.view.operation) and march.leader:
            yield ForceView(march.space, march.power, march.troops, NO_TROOPS, (march.leader,))

    def _stack(self, force: ForceView, place: str = "") -> Plaque:
        view = self.view
        commanders = tuple(
            Commander(view.scenario.leaders[leader].name, view.leaders[leader].duty is Duty.READY)
            for leader in force.leaders
        )
        abroad = view.spaces[force.space].controller != force.power
        return plaques.stack(self.looks[force.power], force.troops, commanders, abroad, place)

    def _place_tags(self, ground: Ground, shown: list[str]) -> Iterator[Placed]:
        for note in self.news.notes:
            if note.space in shown:
                tag = self._tag(note, ground)
                yield note.space, tag, ground.place(note.space, tag.size)

    def _tag(self, note: Note, ground: Ground) -> Plaque:
        """With words if there is room for them, and otherwise the icon alone."""
        colour = self.looks[note.power].colour
        if note.topic <= (
            Topic.ESCAPE if len(self.news.notes) <= MOST_WORDED_TAGS else Topic.NORTH
        ):
            place = note.place or self.view.board.name(note.space)
            worded = plaques.tag(note.icon, colour, place, note.words)
            if ground.has_room(note.space, worded.size):
                return worded
        return plaques.tag(note.icon, colour)
