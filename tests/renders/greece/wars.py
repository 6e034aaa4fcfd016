"""Positions to draw, and ways to look at the pictures."""

from functools import cache
from io import BytesIO
from itertools import pairwise

from PIL import Image, ImageChops

from rules.core import SegmentEnded
from rules.core.agenda import one_step
from rules.core.dice import ScriptedDice
from rules.core.selfplay import play_out
from rules.peloponnesian import PeloponnesianWar, WarView
from rules.peloponnesian.model.events import ControlChanged, Moved, Revolted
from rules.peloponnesian.model.terms import Cause
from rules.peloponnesian.model.troops import Troops
from rules.peloponnesian.position import control
from rules.peloponnesian.position.changes import put
from rules.peloponnesian.revolts.consequences import reckon
from rules.peloponnesian.revolts.rebellion import spread
from scenarios import files, peloponnesian
from tests.rules.peloponnesian.theatre import vacate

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
    """Each segment of a random game: the view before, the events, and the view after."""
    war, found, segment = opening(scenario), [], []
    before = game(scenario).view(war, None)
    for _, events in play_out(game(scenario), war, seed):
        segment += events
        if events and isinstance(events[-1], SegmentEnded):
            found.append((before, segment, before := game(scenario).view(war, None)))
            segment = []
    return found


def march(*route, power="thebes"):
    return [Moved(power, "", *hop, Troops(hoplites=1), True) for hop in pairwise(route)]


def capture(war, space, power="thebes"):
    before = war.controller(space)
    war.set_captor(space, power)
    return [ControlChanged(space, before, power, Cause.OCCUPATION)]


def revolt(war, space, cause=Cause.REVOLT_TABLE):
    war.set_rebels(space, "thebes")
    return [
        Revolted(space, "sparta", "thebes", cause),
        ControlChanged(space, "sparta", "thebes", cause),
    ]


def passage(war, happen, *faces):
    """What `happen(war)` does with these dice."""
    before = seen(war.copy())
    with one_step(war, ScriptedDice(faces)) as events:
        happen(war)
    return before, events, seen(war)


def conquest(war, spaces, *faces):
    """Thebes takes some spaces at once, and any revolt table is rolled."""

    def happen(war):
        for space in spaces:
            vacate(war, space)
            put(war, space, "thebes", Troops(hoplites=2))
            control.capture(war, space, "thebes", Cause.SIEGE)
        reckon(war)

    return passage(war, happen, *faces)


def spreading(war, rebels, *faces):
    for space in rebels:
        war.set_rebels(space, "thebes")
    return passage(war, spread, *faces)


def image(picture):
    return Image.open(BytesIO(picture.data))


def changed(before, after):
    """The box in which two pictures differ to the eye, or None."""
    difference = ImageChops.difference(image(before), image(after)).convert("L")
    return difference.point(lambda value: 255 * (value > 24)).getbbox()
