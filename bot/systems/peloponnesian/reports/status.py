"""Where the war stands: the tracks, the goals and the special rules in force."""

from collections import Counter
from collections.abc import Iterator, Mapping

from bot.systems.peloponnesian.goals import lead, progress
from bot.systems.peloponnesian.narration import moment
from bot.systems.peloponnesian.revolt_tables import next_roll
from bot.systems.peloponnesian.words import SCI_EXPLAINED, Words, number, signed, strength, talents
from bot.table.wording import bullets, counted, dotted, lines, plain
from renders.chart import Track
from renders.greece import side_colour
from rules.core.names import capital
from rules.peloponnesian.model.terms import HelotRevolt, North, Segment
from rules.peloponnesian.model.troops import NO_TROOPS, combined
from rules.peloponnesian.sequence.home_front import bellicosity, revenue
from rules.peloponnesian.view import PowerView, WarView

VP_EXPLAINED = "Victory points (VP) are kept for honour, and decide nothing."
_SETTLED = (Segment.BELLICOSITY, Segment.SURRENDER, Segment.TURN_END, Segment.LEADERS)
"""This turn's Bellicosity is fixed, and the next turn's SCI has not begun."""


def standing(view: WarView) -> str:
    words = Words(view.scenario)
    return lines(*(_side_standing(words, power) for power in view.powers.values()))


def _side_standing(words: Words, power: PowerView) -> str:
    return f"**{words.side(power.id)}**: " + dotted(
        counted(power.spaces, "space"),
        talents(power.treasury),
        f"Bellicosity {power.bellicosity}",
        f"SCI {signed(power.sci)}",
    )


def status(view: WarView) -> str:
    scenario, words = view.scenario, Words(view.scenario)
    text = [f"## {plain(moment(view))}"]
    text.append("-# " + dotted(f"Turn {view.turn} of {scenario.turns}", words.years(view.turn)))
    text.append(lead(view))
    for power in view.powers.values():
        text += [_side_standing(words, power), f"-# {_prospects(view, power)}"]
    for seat in scenario.seats:
        if parts := progress(view, seat.id):
            several = sum(goal.victory.seat == seat.id for goal in view.goals) > 1
            text += [f"**To win: {plain(seat.name)}**{' (any one)' if several else ''}", parts]
    if scenario.surrender and not view.verdict:
        text.append("A side also loses if its Bellicosity is 0 when a turn ends.")
    if affairs := bullets(_affairs(view)):
        text += ["**Also in play**", affairs]
    return lines(*text, f"-# {SCI_EXPLAINED} {VP_EXPLAINED}")


def _prospects(view: WarView, power: PowerView) -> str:
    march = view.operation
    marching = march.troops if march and march.power == power.id else NO_TROOPS
    placed = (force.troops for force in view.forces if force.power == power.id)
    heading_for = bellicosity(view.war, power.id).after
    changing = (
        heading_for != power.bellicosity and view.segment not in _SETTLED and not view.verdict
    )
    return dotted(
        strength(combined((*placed, marching, power.box))),
        f"revenue {number(revenue(view.war, power.id).talents)}",
        f"Bellicosity heading for {heading_for}" if changing else "",
        f"VP {number(power.vp)}",
        "has passed" if power.passed and view.segment is Segment.OPERATIONS else "",
    )


def _affairs(view: WarView) -> Iterator[str]:
    scenario, words = view.scenario, Words(view.scenario)
    for power, revolts in view.revolts.items():
        lost = f" ({words.places(revolts.lost)})" if revolts.lost else ""
        yield f"{next_roll(view, power)} Losses so far: {revolts.count}{lost}."
    if rebels := [space.id for space in view.spaces.values() if space.in_rebellion]:
        yield f"In revolt: {words.places(rebels, most=99)}."
    if north := scenario.northern_states:
        yield {
            North.WAITING: f"{words.northerners()} will join {words.northern_call(north)}.",
            North.JOINED: f"{words.northerners()} fight for {words.power(north.joins)}, but leave"
            f" on a die of {north.leaves_on} or more at each turn's end.",
            North.LEFT: f"{words.northerners()} have left the war.",
        }[view.north]
    if scenario.helots and view.helots is not HelotRevolt.NONE:
        yield f"The helots are in revolt against {words.power(scenario.helots.power)}."
    if view.feud:
        yield f"{capital(words.powers(scenario.partners))} are enemies until the turn ends."
    for held in view.hostages:
        ban = words.hostages(held.holder, held.giver, held.until)
        yield f"{words.subject(held.holder)} holds hostages: {ban}."
    for leader, entry in scenario.reinforcements.items():
        if leader not in view.summoned:
            waits = entry.after and entry.after not in view.summoned
            after = f", after {words.leader(entry.after)}" if entry.after and waits else ""
            yield f"{words.subject(entry.power)} can still summon {words.leader(leader)}{after}."


def tally(view: WarView) -> tuple[str, Mapping[str, int]]:
    spaces: Counter[str] = Counter()
    for power in view.powers.values():
        spaces[view.scenario.powers[power.id].seat] += power.spaces
    return "spaces held", spaces


def tracks(view: WarView) -> list[Track]:
    return [
        Track(name, view.scenario.powers[power.id].name, side_colour(view, power.id), value)
        for power in view.powers.values()
        for name, value in (
            ("Spaces held", power.spaces),
            ("Bellicosity", power.bellicosity),
            ("Talents", power.treasury),
        )
    ]
