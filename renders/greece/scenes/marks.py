"""The arrows and rings of a scene, which lie under everything else."""

from collections.abc import Collection, Iterable, Sequence

from renders.greece.art import lines, markers
from renders.greece.art.sides import REBELLION, Looks
from renders.greece.news.notes import Hop, Way
from renders.greece.scenes.canvas import Canvas
from renders.greece.scenes.placing import ARROW, RING, Ground, within
from renders.palette import INK, mix
from renders.sprites import bounds
from rules.peloponnesian.view import SpaceView

BOLD = Way.MARCH, Way.SPREAD
ROUTES = Way.MARCH, Way.GATHERING, Way.PLANNED


def draw_rings(
    canvas: Canvas,
    ground: Ground,
    spaces: Iterable[SpaceView],
    looks: Looks,
    lit: Collection[str],
    size: float = 1,
) -> None:
    for space in spaces:
        rings = [markers.uprising(size)] if space.in_rebellion else []
        if space.besieger:
            rings.insert(0, markers.siege_lines(looks[space.besieger].colour, size))
        elif space.id in lit:
            rings.insert(0, markers.spotlight(size))
        if rings and within(at := canvas.window.at(space.id), canvas.window.inside(-50)):
            ground.keep([at], round(42 * size), RING)
            for ring in rings:
                canvas.stamp(ring, at)


def draw_hops(
    canvas: Canvas, ground: Ground, hops: Sequence[Hop], looks: Looks, cost: int = ARROW
) -> None:
    window = canvas.window
    onward = {(hop.origin, hop.way) for hop in hops if hop.way in ROUTES}
    for origin, space, way, power in sorted(hops, key=lambda hop: hop.way in BOLD):
        road = lines.course(origin, space)
        if window.shows(bounds(road, 20)):
            colour = mix(looks[power].colour, INK, 0.12) if power else REBELLION
            last = (space, way) not in onward
            canvas.stamp(lines.arrow(origin, space, colour, way in BOLD, window.scale, last))
            points = [window.scaled(point) for point in road[:: round(1.5 / window.scale)]]
            head = window.scaled(lines.arrowhead(origin, space))
            ground.follow(points, head, max(ARROW, cost // 3) if way is Way.GATHERING else cost)
