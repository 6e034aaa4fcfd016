"""A simulation's progress and balance, laid out for a terminal."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.progress import track
from rich.table import Table

from bot.cli.balance import NOBODY, Balance, Match, Outcome, Share
from bot.table.library import System
from bot.table.wording import one_line
from rules.core import Game
from rules.core.names import listing


def with_progress(outcomes: Iterable[Outcome], games: int) -> Iterable[Outcome]:
    if not sys.stderr.isatty():
        return outcomes
    return track(outcomes, "Playing", games, console=Console(stderr=True), transient=True)


def show(system: System, match: Match, balance: Balance, seed: int, seconds: float) -> None:
    games, console = len(balance.outcomes), Console(markup=False, emoji=False, highlight=False)
    console.print(f"{one_line(system.title)}: {games:,} played in {seconds:.1f} s, seed {seed}")
    for key, value in match.house_rules.items():
        console.print(f"House rule: {key}={value}")
    for table in _as_tables(system.game, match, balance):
        console.print("", table)


def _as_tables(game: Game[Any, Any], match: Match, balance: Balance) -> Iterable[Table]:
    names = {seat.id: seat.name for seat in game.seats} | {NOBODY: "Nobody"}
    share_heads = ("Games", "Share", "95% interval")
    if match.swaps:
        yield _table(
            ("Winner",),
            (*(f"As {one_line(seat.name)}" for seat in game.seats), *share_heads),
            [
                (kind, *map(str, sides.values()), *_cells(share))
                for kind, (share, sides) in balance.wins_by_player().items()
            ],
        )
    players = dict.fromkeys(match.players, "each") if match.swaps else match.players
    yield _table(
        ("Winner", "Player"),
        share_heads,
        [
            (names[seat], players.get(seat, ""), *_cells(share))
            for seat, share in balance.wins().items()
        ],
    )
    yield _table(
        ("Winner", "Condition"),
        share_heads,
        [
            (_winners(result, names), condition, *_cells(share))
            for (result, condition), share in balance.conditions().items()
        ],
    )
    yield _table(
        ("Length",),
        ("Mean", "Median", "Least", "Most"),
        [
            (unit.capitalize(), f"{mean:,.1f}", f"{median:,g}", f"{least:,}", f"{most:,}")
            for unit, (mean, median, least, most) in balance.lengths().items()
        ],
    )
    if special_rules := balance.special_rules():
        yield _table(
            ("Special rule",),
            (*share_heads, "Times a game"),
            [
                (rule, *_cells(share), f"{times / len(balance.outcomes):,.2f}")
                for rule, (share, times) in special_rules.items()
            ],
        )


def _winners(result: str, names: Mapping[str, str]) -> str:
    return listing(names[seat] for seat in result.split("+"))


def _cells(share: Share) -> tuple[str, str, str]:
    return f"{share.games:,}", f"{share.rate:.1%}", f"{share.low * 100:.1f}–{share.high:.1%}"


def _table(words: Sequence[str], figures: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    table = Table(*words, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for head in figures:
        table.add_column(head, justify="right", no_wrap=True)
    for row in rows:
        table.add_row(*map(one_line, row))
    return table
