"""How each side's rolls have turned out, beside how they were expected to."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from bot.store.records import Entry, Step, Table
from bot.table.advice import Gamble, Tally
from bot.table.core import codec, history
from bot.table.core.referee import Referee
from bot.table.core.sitting import Sitting
from bot.table.core.threads import Urgency
from bot.table.wording import dotted, lines, plain

MOST_NAMED = 3
_DEGREES = {1 / 40: "very ", 1 / 10: "", 1 / 4: "a little "}
"""Luck is of the first degree that is rarer than its figure. Any commoner is about par."""
_RAREST = 10_000


async def describe(
    referee: Referee,
    sitting: Sitting,
    line: Sequence[Step],
    urgency: Urgency = Urgency.ASKED,
    lesser: bool = False,
) -> str:
    """The luck of the steps in force: a line for each side, and the rolls that mattered most.

    With `lesser`, each side has a second line, for the rolls that are not its fighting.
    """
    steps = [step for step in line if any(not (roll.lot or roll.secret) for roll in step.rolls)]
    numbers = sorted({number for step in steps for number in (step.parent, step.number)})
    entries = await history.read_entries(referee, sitting.table.id, numbers)

    def work() -> str:
        return told(sitting.table, list(_left_to_chance(sitting, entries, steps)), lesser)

    return await referee.work_through(sitting.table, work, urgency)


def _left_to_chance(
    sitting: Sitting, entries: Mapping[int, Entry], steps: Sequence[Step]
) -> Iterator[Gamble]:
    """What a GM set, even in part, is nobody's luck."""
    for step in steps:
        before = history.public_view(sitting, entries[step.parent])
        events = codec.decode(sitting.game, entries[step.number].events)
        for gamble in sitting.system.gambles(before, events):
            if not any(roll.by_gm for roll in gamble.rolls):
                yield gamble


def told(table: Table, every: Sequence[Gamble], lesser: bool = False) -> str:
    text = []
    for chair in table.chairs:
        own = [gamble for gamble in every if gamble.seat == chair.seat]
        chief = [gamble for gamble in own if gamble.tally.chief]
        others = _tallies([gamble for gamble in own if lesser and not gamble.tally.chief])
        if chief or others:
            luck = f"{fortune(chief)}. {_tallies(chief)}" if chief else "no fighting yet."
            text += [f"- **{plain(chair.name)}**: {luck}", others and f"-# {others}"]
    if not text:
        return ""
    named = [f"-# {_numbers(gamble)}: {gamble.story}" for gamble in mattered_most(every)]
    return lines("**Luck**", *text, "The rolls that mattered most:" if named else "", *named)


def _tallies(own: Sequence[Gamble]) -> str:
    kinds: dict[Tally, list[Gamble]] = defaultdict(list)
    for gamble in own:
        kinds[gamble.tally].append(gamble)

    def summed(tally: Tally, alike: Sequence[Gamble]) -> str:
        score, expected = sum(g.score for g in alike), float(sum(g.expected for g in alike))
        out_of = f" of {len(alike)}" if tally.out_of else ""
        return f"{tally.name} {score}{out_of} ({expected:.1f} expected)"

    return dotted(*(summed(tally, kinds[tally]) for tally in sorted(kinds)))


def fortune(own: Sequence[Gamble]) -> str:
    """How unusual the total of some gambles is, in plain words."""
    as_well, as_badly = tails(own)
    chance, luck, fare = min((as_well, "lucky", "well"), (as_badly, "unlucky", "badly"))
    degree = next((words for rarity, words in _DEGREES.items() if chance < rarity), None)
    if degree is None:
        return "about par"
    if chance * _RAREST < 1:
        return f"{degree}{luck} (fair dice go this {fare} less than 1 time in {_RAREST:,})"
    times = round(float(f"{1 / chance:.2g}"))
    return f"{degree}{luck} (fair dice go this {fare} 1 time in {times:,})"


def tails(own: Sequence[Gamble]) -> tuple[float, float]:
    """The chances that fair dice, in the same gambles, would score as much, and as little."""
    totals = [1.0]
    for gamble in own:
        before, totals = totals, [0.0] * (len(totals) + max(gamble.chances))
        for score, chance in gamble.chances.items():
            share = float(chance)
            for total, so_far in enumerate(before, score):
                totals[total] += so_far * share
    scored = sum(gamble.score for gamble in own)
    return sum(totals[scored:]), sum(totals[: scored + 1])


def mattered_most(every: Sequence[Gamble]) -> list[Gamble]:
    """In the order of play. A battle is both sides' gamble, and is named once."""
    once = {gamble.rolls[0].number: gamble for gamble in every if gamble.swing}
    most = sorted(once, key=lambda number: -once[number].swing)[:MOST_NAMED]
    return [gamble for number, gamble in once.items() if number in most]


def _numbers(gamble: Gamble) -> str:
    return " and ".join(f"#{roll.number}" for roll in gamble.rolls)
