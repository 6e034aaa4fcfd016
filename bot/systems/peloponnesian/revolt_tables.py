"""The revolt tables: why a row is rolled again, when the next roll comes, and their pages."""

from collections.abc import Iterable, Mapping

from bot.systems.peloponnesian.words import Words, ordinal
from bot.systems.words import percent
from bot.table.wording import counted, lines
from rules.core.names import capital, listing
from rules.peloponnesian.advice.odds import TOTALS
from rules.peloponnesian.model.scenario import RevoltTable, Scenario
from rules.peloponnesian.model.terms import Bar
from rules.peloponnesian.view import WarView


def why_barred(words: Words, power: str, bar: Bar) -> str:
    """It follows a place's name."""
    return {
        Bar.IN_REBELLION: "is in revolt already",
        Bar.NOT_HELD: f"is not {words.whose(power)} to lose",
        Bar.GARRISONED: f"is held down by {words.adjective(power)} troops",
        Bar.PARTNER_GARRISON: f"is held down by the troops of {words.whose(power)} partner",
    }[bar]


def next_roll(view: WarView, power: str) -> str:
    words, table = Words(view.scenario), view.scenario.revolt_tables[power]
    to_go = view.revolts[power].losses_to_next_roll
    if to_go is None:
        return f"{words.safe(table.title)}: no more rolls are to come."
    losses = counted(max(to_go, 1), "more loss", "more losses")
    return (
        f"{words.safe(table.title)}: the next roll comes after {losses} in"
        f" {words.safe(table.area.name)}."
    )


def table_page(scenario: Scenario, table: RevoltTable) -> str:
    words = Words(scenario)
    when = "every loss"
    if table.at is not None:
        when = f"its {listing(map(ordinal, table.at))} loss"
    dice = "One die picks the list, and two dice" if len(table.lists) > 1 else "Two dice"
    rule = (
        f"{words.subject(table.power)} rolls at {when} in {words.safe(table.area.name)}. A loss is"
        f" a space that passes to {words.power(table.favours)}, by arms or by revolt, and each"
        f" space counts once. {dice} pick the space that revolts. If it is garrisoned, lost or in"
        " revolt already, the two dice are rolled again."
    )
    page = [rule]
    for name, rows in table.lists.items():
        page.append(f"**{capital(words.safe(name))} list**" if name else "")
        odds = (
            f"{row}  {TOTALS[total] * 36}/36 {percent(TOTALS[total]):>4}"
            for total, row in _aligned(scenario, rows).items()
        )
        page.append(_fenced(odds))
    each = "Each list comes up half the time. " if len(table.lists) > 1 else ""
    return lines(*page, f"-# {each}`/odds revolt` gives the chances now, with the re-rolls.")


def _aligned(scenario: Scenario, rows: Mapping[int, str]) -> dict[int, str]:
    names = {total: scenario.board.name(space) for total, space in sorted(rows.items())}
    width = max(map(len, names.values()))
    return {total: f"{total:>2}  {name:<{width}}" for total, name in names.items()}


def _fenced(rows: Iterable[str]) -> str:
    """Nothing formats inside a code block, but a backtick could close it."""
    return lines("```", *(row.rstrip().replace("`", "'") for row in rows), "```")
