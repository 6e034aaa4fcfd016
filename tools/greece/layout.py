"""A curve for each link and a place for each name."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from random import Random

import numpy as np
from scipy import ndimage
from scipy.spatial import KDTree

from renders.greece.art.names import name_size
from rules.peloponnesian.model.board import Link
from tools.greece.projection import HEIGHT, WIDTH, Array

Places = Mapping[str, Array]
Routes = dict[tuple[str, str], Array]

SAMPLES = 36
BOWS = (0, 0.05, 0.11, 0.18, 0.27, 0.38, 0.52, 0.75)
CLEARANCE = 25
"""From the middle of a space to its name."""
GARRISONS = ("athens", "thebes", "sparta", "argos", "piraeus", "gythium")
"""Room is kept beside these for a stack."""


def _curves(start: Array, end: Array) -> tuple[Array, Array]:
    """Cubic curves between two points, and how far each is from a plain straight line."""
    along = end - start
    aside = np.array([-along[1], along[0]])
    bows = sorted({sign * bow for bow in BOWS for sign in (1, -1)})
    shapes = np.array(list(product((0, 0.33), bows, (0.67, 1), bows)))
    first = start + shapes[:, :1] * along + shapes[:, 1:2] * aside
    second = start + shapes[:, 2:3] * along + shapes[:, 3:] * aside
    t = np.linspace(0, 1, SAMPLES)[None, :, None]
    curves = (1 - t) ** 3 * start + t**3 * end
    curves = curves + 3 * t * (1 - t) * ((1 - t) * first[:, None] + t * second[:, None])
    splayed = (shapes[:, 0] == 0) * 1 + (shapes[:, 2] == 1)
    oddness = 1.6 * np.abs(shapes[:, 1] - shapes[:, 3]) + 0.5 * splayed
    return curves, oddness


def route_links(land: Array, places: Places, links: Sequence[Link]) -> Routes:
    """Sea links keep off the land, roads off the water, and all keep clear of one another."""
    inland = ndimage.distance_transform_edt(land > 0.5) - ndimage.distance_transform_edt(land < 0.5)
    ground = {
        "land": 2.5 * np.clip((2 - inland) / 8, 0, 1),
        "sea": 3 * np.clip((inland + 6) / 12, 0, 1),
        "combined": 0.9 * np.clip((np.abs(inland) - 10) / 40, 0, 1),
    }
    routes: Routes = {}
    for _, (a, b, kind) in product(range(2), links):
        curves, oddness = _curves(np.array(places[a]), np.array(places[b]))
        x, y = np.clip(curves, 0, (WIDTH - 1, HEIGHT - 1)).astype(int).transpose(2, 0, 1)
        others = np.array([place for space, place in places.items() if space not in (a, b)])
        from_ends = np.minimum(*(np.linalg.norm(curves - places[s], axis=2) for s in (a, b)))
        in_sight = from_ends > 24
        cost = 1 + in_sight * ground[kind][y, x] + 30 * _crowding(others, curves, 48)
        cost += 30 * ((y < 60) | (x < 42) | (x > WIDTH - 42))
        if laid := [_even(route, 5) for pair, route in routes.items() if pair != (a, b)]:
            cost += 16 * _crowding(np.concatenate(laid), curves, 20) * in_sight
        steps = np.linalg.norm(np.gradient(curves, axis=1), axis=2)
        routes[a, b] = curves[((cost * steps).sum(axis=1) * (1 + 0.25 * oddness)).argmin()]
    return {pair: _even(route, 8) for pair, route in routes.items()}


def _crowding(obstacles: Array, curves: Array, reach: int) -> Array:
    distance, _ = KDTree(obstacles).query(curves, distance_upper_bound=reach)
    return np.clip(1 - distance / reach, 0, 1)


def _even(curve: Array, step: int) -> Array:
    """The same curve, with its points about `step` apart."""
    run = np.cumsum([0, *np.linalg.norm(np.diff(curve, axis=0), axis=1)])
    stops = np.linspace(0, run[-1], round(run[-1] / step) + 1)
    return np.column_stack([np.interp(stops, run, axis) for axis in curve.T])


def _around(place: Array, size: tuple[int, int], clearance: int) -> Iterator[tuple[Array, int]]:
    """Boxes of one size that touch a ring round a place, and how natural each is to read."""
    (x, y), (width, height) = place, size
    for step in range(24):
        across, down = math.cos(step * math.pi / 12), math.sin(step * math.pi / 12)
        left = x + clearance * across - width / 2 * (1 - np.clip(across * 2.2, -1, 1))
        top = y + clearance * down - height / 2 * (1 - np.clip(down * 1.3, -1, 1))
        oddness = 0 if step % 12 == 0 else 30 if step % 6 == 0 else 90
        yield np.array([left, top, left + width, top + height]), oddness


def _overlaps(boxes: Array, others: Array) -> Array:
    """The area that each box shares with each of the others."""
    sides = np.minimum(boxes[:, None, 2:], others[:, 2:]) - np.maximum(
        boxes[:, None, :2], others[:, :2]
    )
    return sides.clip(0).prod(axis=2)


def _confusion(boxes: Array, strangers: Array) -> Array:
    """How easily a name in each box could be taken for another space's."""
    nearest = strangers.clip(boxes[:, None, :2], boxes[:, None, 2:])
    gaps = np.linalg.norm(nearest - strangers, axis=2)
    return (np.clip(1 - (gaps - CLEARANCE) / 34, 0, 2) ** 2).sum(axis=1)


def place_names(places: Places, names: Mapping[str, str], routes: Routes) -> dict[str, Array]:
    """Each name's box, by annealing: off the spaces, the other names and, if it can, the links."""
    wanted = [(space, name_size(space, names[space]), CLEARANCE) for space in places]
    wanted += [(space, (130, 66), CLEARANCE + 8) for space in GARRISONS]
    options = [list(_around(places[space], size, gap)) for space, size, gap in wanted]
    boxes = np.array([[box for box, _ in option] for option in options])
    costs = np.array([[cost for _, cost in option] for option in options], float)
    spots = np.tile(list(places.values()), 2)
    tracks = [_even(route, 3)[7:-7] for route in routes.values()]
    dots = np.tile(np.concatenate(tracks), 2)
    # A name can hide the whole of a short link, so those count for more.
    weights = np.concatenate([np.full(len(track), 0.7 + 55 / len(track)) for track in tracks])
    grow = np.array([-1, -1, 1, 1])
    for item, (space, *_) in enumerate(wanted):
        strangers = spots[[other != space for other in places]]
        costs[item] += 6 * _overlaps(boxes[item], spots + 22 * grow).sum(axis=1)
        if item < len(places):
            costs[item] += 900 * _confusion(boxes[item], strangers[:, :2])
        costs[item] += _overlaps(boxes[item], dots + 1.5 * grow) @ weights
        costs[item] += 1e5 * ((boxes[item, :, 0] < 34) | (boxes[item, :, 2] > WIDTH - 34))

    random, draws = Random(1), np.random.default_rng(1)
    chosen = costs.argmin(axis=1)
    everyone = np.arange(len(wanted))
    for heat in np.geomspace(600, 2, 40_000):
        item = random.randrange(len(wanted))
        others = np.delete(boxes[everyone, chosen], item, axis=0) + grow * (20, 5, 20, 5)
        cost = costs[item] + 8 * _overlaps(boxes[item], others).sum(axis=1)
        chosen[item] = (cost - heat * draws.gumbel(size=len(cost))).argmin()
    return dict(zip(places, boxes[everyone, chosen], strict=False))
