"""`keryx simulate`: its options, and its report for people and for programs."""

import json
import os
import time
from collections.abc import Iterable
from typing import Annotated, Any

import typer

from bot.cli.balance import MOST_GAMES, Balance, Match, Share, playing
from bot.cli.players import ALL, computers
from bot.cli.workshop import SCENARIO_HELP, load
from bot.table.core import settings
from bot.table.library import System
from rules.core import Game, Refusal, Unreadable
from rules.core.names import Names, listing, quoted
from rules.core.selfplay import PLAYERS

_PLAYER_HELP = f"Who plays a side, or {ALL}: {listing(PLAYERS, 'or')}. The default is random."
_SWAP_HELP = "Play each seed once for each side, with the players changing places."
_RULE_HELP = "A house rule. `keryx check` lists them."


def simulate(
    ctx: typer.Context,
    scenario: Annotated[str, typer.Argument(help=SCENARIO_HELP)],
    games: Annotated[int, typer.Option(min=1, max=MOST_GAMES, help="How many to play.")] = 100,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 1,
    player: Annotated[
        list[str] | None, typer.Option(metavar="SIDE=KIND", help=_PLAYER_HELP)
    ] = None,
    swap: Annotated[bool, typer.Option("--swap", help=_SWAP_HELP)] = False,
    rule: Annotated[list[str] | None, typer.Option(metavar="KEY=VALUE", help=_RULE_HELP)] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Games played at once.", show_default="all cores")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Report as JSON.")] = False,
) -> None:
    """Have the computer play a scenario many times, and report its balance."""
    from bot.cli import report  # Rich would cost a hosted bot 4 MB

    text, system = load(ctx, scenario)
    game = system.game
    players = {seat.id: "random" for seat in game.seats} | computers(game.seats, player or ())
    if swap and len(set(players.values())) == 1:
        raise Refusal("--swap needs two kinds of player. Try --player all --player SIDE=general.")
    if swap and games % len(players):
        raise Refusal(f"With --swap, --games must be a multiple of {len(players)}, to be fair.")
    match = Match(type(system), text, players, _house_rules(game, rule or ()), swap)
    started = time.perf_counter()
    with playing(match, games, seed, min(jobs or _cores(), _cores())) as outcomes:
        played = list(report.with_progress(outcomes, games))
    balance = Balance([seat.id for seat in game.seats], played)
    seconds = time.perf_counter() - started
    if as_json:
        typer.echo(json.dumps(_as_data(system, match, balance, seed, seconds), indent=2))
    else:
        report.show(system, match, balance, seed, seconds)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _house_rules(game: Game[Any, Any], options: Iterable[str]) -> dict[str, str]:
    rules = {rule.key: rule for rule in game.house_rules}
    names = Names("house rule", {key: [key, rule.title] for key, rule in rules.items()})
    chosen = {}
    for option in options:
        name, equals, value = option.partition("=")
        if not equals:
            raise Unreadable(f"{quoted(option)} has no “=”. Write it like --rule KEY=VALUE.")
        key = names.find(name)
        chosen[key] = settings.find_choice(rules[key].choices, value)
    return chosen


def _as_data(
    system: System, match: Match, balance: Balance, seed: int, seconds: float
) -> dict[str, Any]:
    def figures(share: Share) -> dict[str, float]:
        return {name: round(figure, 4) for name, figure in share._asdict().items()}

    return {
        "scenario": system.id,
        "seed": seed,
        "players": match.players,
        "house_rules": {r.key: r.default for r in system.game.house_rules} | {**match.house_rules},
        "games": len(balance.outcomes),
        "actions": balance.actions,
        "seconds": round(seconds, 3),
        "results": balance.results(),
        "wins": {seat: figures(share) for seat, share in balance.wins().items()},
        "swapped": match.swaps,
        "wins_by_player": {
            kind: figures(share) | {"sides": sides}
            for kind, (share, sides) in balance.wins_by_player().items()
        },
        "conditions": [
            {"result": result, "condition": condition} | figures(share)
            for (result, condition), share in balance.conditions().items()
        ],
        "length": {unit: length._asdict() for unit, length in balance.lengths().items()},
        "special_rules": {
            rule: figures(share) | {"times": times}
            for rule, (share, times) in balance.special_rules().items()
        },
    }
