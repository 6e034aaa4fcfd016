"""The pieces and marks on a picture, arranged so that nothing hides blocks or names."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from PIL import Image

from renders.battlefield import insignia, names, tags, tokens
from renders.battlefield.arrows import Arrow, Course
from renders.battlefield.camera import Camera
from renders.battlefield.layout import Point, between
from renders.battlefield.marks import Marks
from renders.battlefield.room import FORBIDDEN, Box, Room, cheapest, shifted
from renders.palette import Colour
from rules.ancients.model.hexes import Hex
from rules.ancients.model.state import Position

_BADGE, _HEAD, _EMBLEM, _SHAFT, _SHIELD = 4000, 400, 60, 12, 3
"""What it costs to cover each, where taking the next best place costs 1."""

# Places to try, the best first, in hex widths.
_TIPS = sorted(
    product((0, 0.09, 0.18, 0.27, 0.36), (0, 0.1, -0.1, 0.19, -0.19, 0.27, -0.27)),
    key=lambda tip: tip[0] + 1.2 * abs(tip[1]),
)
_SLIDES = 0, -0.08, 0.08, -0.16, 0.16, -0.24, 0.24
_FLANKS = 0.33, -0.33, 0.22, -0.22, 0.42, -0.42, 0
_OPEN_GROUND = -0.25, 0.25, 0
_OVERFLOW = sorted(product([n / 8 for n in range(-7, 8)], repeat=2), key=lambda at: math.hypot(*at))


class Placed(NamedTuple):
    sprite: Image.Image
    box: Box


class Badge(NamedTuple):
    """A figure that belongs to a hex."""

    sprite: Image.Image
    at: Hex


class Stage:
    """`labels` are the hexes to name, with the colour of each tag.

    With `spotlight`, the pieces in other hexes are pale. `lettering` is other names, whose
    places are settled.
    """

    def __init__(
        self,
        position: Position,
        camera: Camera,
        marks: Marks,
        labels: Mapping[Hex, Colour],
        badges: Sequence[Badge] = (),
        spotlight: bool = False,
        lettering: Sequence[Placed] = (),
    ) -> None:
        self._position, self._camera, self._zoom = position, camera, camera.zoom
        self._marks, self._room = marks, Room(camera.width, camera.height)
        self.shields: list[Placed] = []
        self.blocks: list[Placed] = []
        self.arrows: list[Course] = []
        self.names: dict[Hex, Placed] = {}
        self.badges: list[Placed] = []
        self.leaders: list[Placed] = []
        self._lettering, self._badged = lettering, Counter(badge.at for badge in badges)

        for _, box in lettering:
            self._room.take(box, _BADGE)
        for at in camera.hexes(beyond=0.4):
            self._set_out(at, idle=spotlight and at not in labels)
        tagged = {at: tags.name(at, self._zoom, labels[at]) for at in sorted(labels)}
        self._aim_arrows(tagged)
        for at in sorted(tagged, key=lambda at: not self._taken(at)):
            self.names[at] = self._find(tagged[at], self._name_spots(at))
            self._room.take(self.names[at].box, FORBIDDEN)
        for badge in *badges, *self._casualties():
            placed = self._find(badge.sprite, self._badge_spots(badge))
            if self._room.cost(placed.box) >= _BADGE:
                placed = self._find(badge.sprite, (self._spot(badge.at, *to) for to in _OVERFLOW))
            self._room.take(placed.box, _BADGE)
            self.badges.append(placed)
        self._name_leaders(labels)

    def draw(self, image: Image.Image, corner: tuple[int, int] = (0, 0)) -> None:
        """Arrows go under blocks and names, since a long shaft cannot avoid them all."""
        x, y = corner
        for sprite, box in *self._dust(), *self.shields:
            image.paste(sprite, (box.left + x, box.top + y), sprite)
        for arrow in self.arrows:
            arrow._replace(points=tuple((px + x, py + y) for px, py in arrow.points)).draw(image)
        above = *self.badges, *self.leaders, *self._lettering, *self.blocks, *self.names.values()
        for sprite, box in above:
            image.paste(sprite, (box.left + x, box.top + y), sprite)

    def _dust(self) -> Iterator[Placed]:
        for at in self._marks.rampages:
            sprite = tokens.dust(self._zoom)
            yield Placed(sprite, Box.around(self._spot(at), *sprite.size))

    def _set_out(self, at: Hex, idle: bool) -> None:
        position, zoom = self._position, self._zoom
        unit, seat = position.units.get(at), position.holder(at)
        if seat:
            shown = insignia.of(position, unit) if unit else insignia.LEADER
            home = position.army(seat).home
            sprite = tokens.piece(home, shown, zoom, tokens.rim_at(position, at), idle)
        elif at in self._marks.graves:
            sprite = tokens.grave(position.army(self._marks.graves[at]).home, round(zoom * 0.56))
        else:
            return
        self.shields.append(Placed(sprite, Box.around(self._spot(at), *sprite.size)))
        self._room.take(Box.around(self._spot(at, 0, -0.04), zoom * 0.3, zoom * 0.3), _EMBLEM)
        self._room.take(Box.around(self._spot(at), zoom * 0.8, zoom * 0.6), _SHIELD)
        if unit:
            troop = position.troop(unit)
            full = max(troop.blocks, unit.blocks)
            sprite = tokens.blocks(troop.weight, unit.blocks, full, zoom, idle)
            spot = self._spot(at, 0, (tokens.BLOCKS_TOP + tokens.BLOCKS_FOOT) / 2)
            self.blocks.append(Placed(sprite, Box.around(spot, *sprite.size)))
            self._room.take(self.blocks[-1].box, FORBIDDEN)

    def _aim_arrows(self, tagged: Mapping[Hex, Image.Image]) -> None:
        """Each head keeps off blocks, other heads and where the pieces' names would like to be."""
        room = Room(self._camera.width, self._camera.height)
        for _, box in self.blocks:
            room.take(box, FORBIDDEN)
        for at in filter(self._taken, tagged):
            room.take(Box.around(self._name_spots(at)[0], *tagged[at].size), _BADGE)
        blows = [(kind, (source, target)) for kind, source, target in self._marks.blows]
        for kind, path in dict.fromkeys([*blows, *self._marks.paths]):
            course = cheapest(self._courses(kind, path), lambda c: sum(map(room.cost, cover(c))))
            self.arrows.insert(0, course)
            for box in cover(course):
                room.take(box, _HEAD / 8)
                self._room.take(box, _HEAD)
            for point in course.shaft[::3]:
                self._room.take(Box.around(point, self._zoom / 10, self._zoom / 10), _SHAFT)

    def _courses(self, kind: Arrow, path: Sequence[Hex]) -> Iterator[Course]:
        zoom = self._zoom
        start, *corners, end = map(self._spot, path)
        if kind is Arrow.FIRE:  # A missile's flight bends, to miss the pieces in between.
            corners = [shifted(start, end, math.dist(start, end) / 2, math.dist(start, end) / 5)]
        leaves = 0.27 if self._filled(path[0]) else 0.02
        stops = 0.22 if self._taken(path[-1]) else 0.12
        for back, aside in _TIPS:
            tip = shifted(end, [start, *corners][-1], (stops + back) * zoom, aside * zoom)
            if corners:
                tail = shifted(start, corners[0], leaves * zoom)
            else:
                spare = math.dist(start, end) - (stops + back + 0.46) * zoom
                tail = shifted(start, end, min(leaves * zoom, spare), -aside * zoom * 0.7)
            yield Course(kind, (tail, *corners, tip), zoom)

    def _casualties(self) -> Iterator[Badge]:
        for at, blocks in self._marks.changes.items():
            if blocks and at in self._position.units:
                yield Badge(tags.change(blocks, self._zoom), at)
        for at, seat in self._marks.graves.items():
            if self._position.holder(at):
                size = tags.badge_height(self._zoom)
                yield Badge(tokens.grave(self._position.army(seat).home, size), at)

    def _name_leaders(self, labels: Collection[Hex]) -> None:
        """A name that would hide anything is left out: the gilded rim still shows the man."""
        living = [(at, man) for at, man in self._position.leaders.items() if at in labels]
        for at, man in *self._marks.fallen.items(), *living:
            name = names.of_leader(self._position, man)
            sprite = tags.leader(name, self._zoom, (at, man) in living)
            foot = tokens.BLOCKS_FOOT if at in self._position.units else 0.22
            half = (sprite.height / 2 + 1) / self._zoom
            beside = 0.38 + sprite.width / 2 / self._zoom
            offsets = [(x, y) for y in (foot + half, tokens.NAME_TOP - half) for x in _SLIDES]
            spots = [self._spot(at, *offset) for offset in (*offsets, (beside, 0), (-beside, 0))]
            placed = self._find(sprite, spots)
            if self._room.cost(placed.box) < _EMBLEM:
                self._room.take(placed.box, FORBIDDEN)
                self.leaders.append(placed)

    def _name_spots(self, at: Hex) -> list[Point]:
        half = tags.height(self._zoom) / 2 / self._zoom
        top, foot = tokens.NAME_TOP + half, tokens.BLOCKS_FOOT - half
        if self._taken(at):
            return [self._spot(at, x, top) for x in _SLIDES]
        offsets = [*product(_SLIDES, (0, top, foot)), (-0.36, 0), (0.36, 0)]
        return [self._spot(at, *offset) for offset in offsets]

    def _badge_spots(self, badge: Badge) -> list[Point]:
        """In line between the name and the blocks; and where a hex is empty, in a second line."""
        line = (tokens.NAME_TOP + tags.height(self._zoom) / self._zoom + tokens.BLOCKS_TOP) / 2
        step = (tags.badge_height(self._zoom) + 1) / self._zoom
        if self._filled(badge.at):
            offsets = [(x, y) for y in (line, line - step) for x in _FLANKS]
        else:
            across = (0, *_OPEN_GROUND) if self._badged[badge.at] == 1 else _OPEN_GROUND
            offsets = [(x, y) for y in (0.1, line, line + step) for x in across]
        return [self._spot(badge.at, *offset) for offset in offsets]

    def _find(self, sprite: Image.Image, spots: Iterable[Point]) -> Placed:
        boxes = (Box.around(spot, *sprite.size) for spot in spots)
        return Placed(sprite, cheapest(boxes, self._room.cost))

    def _taken(self, at: Hex) -> bool:
        """Whether a hex has something in its middle, so that its name must go at the top."""
        return self._filled(at) or at in self._badged

    def _filled(self, at: Hex) -> bool:
        return bool(self._position.holder(at)) or at in self._marks.graves

    def _spot(self, at: Hex, across: float = 0, down: float = 0) -> Point:
        x, y = self._camera.centre(at)
        return x + across * self._zoom, y + down * self._zoom


def cover(course: Course) -> list[Box]:
    """An arrow's head as three boxes, one at each corner."""
    tip, left, right = course.head
    middle = between(tip, between(left, right, 0.5), 2 / 3)
    size = math.dist(tip, middle) * 0.85
    return [Box.around(between(middle, point, 0.5), size, size) for point in (tip, left, right)]
