"""The position in full, with every name and stack, and the news marked on it."""

import math
from collections.abc import Iterator, Sequence

from PIL import Image

from renders.greece.art import markers, names, plaques, tags
from renders.greece.art.plaques import Plaque
from renders.greece.art.sides import looks
from renders.greece.geography import site
from renders.greece.news.notes import News, Note, Topic
from renders.greece.scenes import land
from renders.greece.scenes.canvas import Window
from renders.greece.scenes.marks import draw_hops, draw_rings
from renders.greece.scenes.placing import ADJOINING, CROWDED, GAPS, Ground, nearest, within
from renders.sprites import Box
from rules.peloponnesian.view import SpaceView, WarView

Placed = tuple[str, Plaque, Box]

MOST_WORDED_TAGS = 8
"""Beyond this many, tags lose their words, lest they bury the map."""
THRONG = 60
"""Among so many stacks there is no more room further out, so it is not looked for."""


class Survey:
    def __init__(self, view: WarView, news: News, window: Box) -> None:
        self.view, self.news, self.looks = view, news, looks(view.scenario)
        held = land.holders(view.spaces.values(), self.looks, news.won)
        self.canvas = land.tile_land(Window(window), held, view.board.links)

    def paint(
        self, whole: Box, inside: Box, panels: Sequence[Box] = (), focus: str | None = None
    ) -> Image.Image:
        """Paint what is `inside` the frame, which may be less than the `whole` map."""
        view, canvas = self.view, self.canvas
        ground = Ground(whole, inside)
        ground.furnish(tuple(view.spaces), view.board.links)
        for panel in panels:
            ground.reserve(panel)

        lit = self.news.sites | {focus} if focus else self.news.sites
        land.scorch(canvas, view.spaces.values())
        for sea, at in names.SEAS.items():
            canvas.stamp(names.sea_name(sea), at)
        draw_rings(canvas, ground, view.spaces.values(), self.looks, lit)
        draw_hops(canvas, ground, self.news.hops, self.looks)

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
        return canvas.image

    def _town(self, space: SpaceView, name_box: Box) -> None:
        x, y = at = site(space.id).at
        look = self.looks[space.controller]
        self.canvas.stamp(markers.town_of(self.view.scenario, space, look), at)

        # Badges go on the side away from the name.
        left, top, right, bottom = name_box
        x += -19 if left + right > 2 * x else 19
        rise = -17 if top + bottom > 2 * y else 17
        if space.ravaged:
            self.canvas.stamp(markers.ravages(), (x, y + rise))
        if any(self.view.hostile(a.power, b.power) for a in space.forces for b in space.forces):
            self.canvas.stamp(markers.standoff(), (x, y - rise if space.ravaged else y + rise))

    def _place_stacks(self, ground: Ground, lit: set[str], shown: list[str]) -> Iterator[Placed]:
        """Those in the news first, and then the largest, which are the hardest to place."""
        view = self.view
        stacks = [
            (force, plaques.stack_of(view, force, self.looks[force.power]))
            for force in plaques.forces_shown(view)
            if force.space in shown
        ]
        stacks.sort(key=lambda each: (each[0].space not in lit, -math.prod(each[1].size)))
        gaps = GAPS[:3] if len(stacks) > THRONG else GAPS
        for force, plain in stacks:
            space, at, stack = force.space, site(force.space).at, plain
            minor = space not in lit and not force.leaders
            _, box = ground.find(at, stack.size, gaps, may_be_cut=minor)
            if math.dist(at, nearest(at, box)) > ADJOINING:
                stack = plaques.stack_of(
                    view, force, self.looks[force.power], view.board.name(space)
                )
                _, box = ground.find(at, stack.size, gaps, may_be_cut=minor)
            ground.claim(at, box)
            yield space, stack, box

    def _place_tags(self, ground: Ground, shown: list[str]) -> Iterator[Placed]:
        notes = [note for note in self.news.notes if note.topic is not Topic.RAVAGE]
        for note in notes:
            if note.space in shown:
                few = len(notes) <= MOST_WORDED_TAGS and note.topic is not Topic.MUSTER
                placed = self._tag(note, ground, few or note.topic is Topic.NORTH)
                ground.claim(site(note.space).at, placed[2])
                yield placed

    def _tag(self, note: Note, ground: Ground, worded: bool) -> Placed:
        """With words if there is room for them, and otherwise the icon alone."""
        at, colour = site(note.space).at, self.looks[note.power].colour
        if worded:
            place = note.place or self.view.board.name(note.space)
            tag = tags.tag(note.icon, colour, place, note.words)
            cost, box = ground.find(at, tag.size, under=CROWDED)
            if cost < CROWDED:
                return note.space, tag, box
        seal = tags.seal(note.icon, colour)
        return note.space, seal, ground.find(at, seal.size).box
