"""Positions to draw, and ways to look at the pictures."""

from functools import cache
from io import BytesIO
from itertools import pairwise

from PIL import Image, ImageChops

from rules.core import SegmentEnded
from rules.core.selfplay import play_out
from rules.peloponnesian import PeloponnesianWar, WarView
from rules.peloponnesian.model.events import ControlChanged, Moved, Revolted
from rules.peloponnesian.model.terms import Cause
from rules.peloponnesian.model.troops import Troops
from scenarios import files, peloponnesian

SCENARIOS = ("corinthian-war", "thebes-2p", "thebes-3p")


@cache
def game(scenario):
    return PeloponnesianWar(peloponnesian.load(files.read(scenario)))


def opening(scenario="thebes-3p"):
    return game(scenario).start()


def seen(war):
    return WarView(war, None)


@cache
def segments(scenario, seed=2):
    """The view after each segment of a random game, with its events."""
    war, found, segment = opening(scenario), [], []
    for _, events in play_out(game(scenario), war, seed):
        segment += events
        if events and isinstance(events[-1], SegmentEnded):
            found.append((game(scenario).view(war, None), segment))
            segment = []
    return found


def march(*route, power="thebes"):
    return [Moved(power, "", *hop, Troops(hoplites=1), True) for hop in pairwise(route)]


def capture(war, space, power="thebes"):
    before, war.captors[space] = war.controller(space), power
    return [ControlChanged(space, before, power, Cause.OCCUPATION)]


def revolt(war, space, cause=Cause.REVOLT_TABLE):
    war.rebels[space] = "thebes"
    return [
        Revolted(space, "sparta", "thebes", cause),
        ControlChanged(space, "sparta", "thebes", cause),
    ]


def image(picture):
    return Image.open(BytesIO(picture.data))


def changed(before, after):
    """The box in which two pictures differ to the eye, or None."""
    difference = ImageChops.difference(image(before), image(after)).convert("L")
    return difference.point(lambda value: 255 * (value > 24)).getbbox()
