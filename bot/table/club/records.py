"""`/record`: a person's finished games on a server, and what they add up to."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from bot.store.records import Status, Table
from bot.store.results import Outcome, Played, Score, Tally
from bot.table.club import ratings
from bot.table.core import sight
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller
from bot.table.messages import Button, Message, Option, Row, Select, channel_link, timestamp
from bot.table.wording import clip, counted, dotted, lines, plain
from rules.core import Refusal
from rules.core.names import listing

GAMES_A_PAGE = 5
OF_ANOTHER = 50
"""Someone else's record is of this many games, since each one's channel has to be looked up."""
SETTLED_AFTER = 5
_IN_BRIEF, _IN_FULL = 3, 25
_LONGEST_NAME = 45
_HEADINGS: tuple[Literal["scenario", "side", "opponent"], ...] = ("scenario", "side", "opponent")
_VERBS = {Outcome.WON: "Won", Outcome.DREW: "Drew", Outcome.LOST: "Lost", Outcome.NONE: "No result"}


class _Page(NamedTuple):
    games: Sequence[Played]
    more: bool
    among: Sequence[int] | None
    """The games that the tallies are of, if not all."""


async def show(
    referee: Referee, caller: Caller, user: int, page: int = 0, in_full: bool = False
) -> Message:
    results, own = referee.store.results, user == caller.user
    await ratings.catch_up(referee, caller.server)
    shown = await _page(referee, caller, user, page)
    if not (shown.games or shown.more or page):
        return Message(
            "You have no finished games to show on this server. `/games` lists the open tables."
            if own
            else "That player has no finished games in the channels that you can see."
        )
    tables = await referee.store.games.by_ids(played.game for played in shown.games)
    scores = await results.of_games(tables)
    games = [(tables[p.game], scores[p.game]) for p in shown.games if p.game in scores]
    name = next((s.name for _, each in games for s in each if s.user == user), "This player")
    tallies = {by: await results.tallies(caller.server, user, by, shown.among) for by in _HEADINGS}
    text = lines(
        f"## {'Your' if own else plain(name) + '’s'} record",
        dotted(_in_all(tallies["scenario"]), await _rating(referee, caller, user)),
        *(_tallied(by, each, _IN_FULL if in_full else _IN_BRIEF) for by, each in tallies.items()),
        *(_listed(table, each, user) for table, each in games if not in_full),
        "-# Figures are won–drew–lost, on this server"
        + ("." if own else f", in those of the last {OF_ANOTHER} games that you can see."),
    )
    longer = max(map(len, tallies.values())) > _IN_BRIEF
    turns = [
        Button(label, f"record:{to}:{user}:{at}")
        for label, to, at, offered in (
            ("Later games", "page", page - 1, page and not in_full),
            ("Earlier games", "page", page + 1, shown.more and not in_full),
            ("All the figures", "full", page, longer and not in_full),
            ("Back to the games", "page", page, in_full),
        )
        if offered
    ]
    options = [_option(table, each, user) for table, each in games if not in_full]
    rows: list[Row] = [Select("Open a game", f"record:open:{user}:{page}", options)] * bool(options)
    return Message(text, rows=[*rows, turns] if turns else rows)


async def _page(referee: Referee, caller: Caller, user: int, page: int) -> _Page:
    results, start = referee.store.results, page * GAMES_A_PAGE
    if user == caller.user:
        his = await results.latest(caller.server, user, GAMES_A_PAGE + 1, start)
        seen = await sight.seen(referee, caller, his[:GAMES_A_PAGE], own=True)
        return _Page(seen, len(his) > GAMES_A_PAGE, None)
    seen = await sight.seen(referee, caller, await results.latest(caller.server, user, OF_ANOTHER))
    end = start + GAMES_A_PAGE
    return _Page(seen[start:end], len(seen) > end, [played.game for played in seen])


async def _rating(referee: Referee, caller: Caller, user: int) -> str:
    rating, games = await referee.store.results.rating(caller.server, user)
    if rating is None:
        return "no rating yet"
    basis = f" from {counted(games, 'rated game')}" if user == caller.user else ""
    return f"rating **{round(rating)}**{basis}{' (provisional)' if games < SETTLED_AFTER else ''}"


def _in_all(tallies: Sequence[Tally]) -> str:
    won, drew, lost = (sum(getattr(t, key) for t in tallies) for key in ("won", "drew", "lost"))
    return f"Won **{won}**, drew **{drew}**, lost **{lost}**"


def _short(name: str) -> str:
    return plain(clip(name, _LONGEST_NAME))


def _tallied(by: str, tallies: Sequence[Tally], most: int) -> str:
    figures = (f"{_short(t.name)} {t.won}–{t.drew}–{t.lost}" for t in tallies[:most])
    more = f"{len(tallies) - most} more" if len(tallies) > most else ""
    return f"**By {by}:** {dotted(*figures, more)}" if tallies else ""


def _in_words(scores: Sequence[Score], user: int) -> tuple[Score, str]:
    his = next(score for score in scores if score.user == user)
    others = listing(clip(score.name, _LONGEST_NAME) for score in scores if score is not his)
    against = f" against {others}" if others else ""
    return his, f"as {clip(his.side, _LONGEST_NAME)}{against}"


def _listed(table: Table, scores: Sequence[Score], user: int) -> str:
    his, how = _in_words(scores, user)
    small_print = dotted(
        ratings.change(his) or "unrated",
        "league" if table.league else "",
        timestamp(table.ended) if table.ended else "",
        channel_link(table.channel),
    )
    return f"**{_VERBS[his.outcome]}** {plain(how)}: {_short(table.title)}\n-# {small_print}"


def _option(table: Table, scores: Sequence[Score], user: int) -> Option:
    his, how = _in_words(scores, user)
    return Option(f"Game {table.id}: {table.title}", str(table.id), f"{_VERBS[his.outcome]} {how}")


async def visit(referee: Referee, caller: Caller, game: int) -> tuple[Table, Caller]:
    """A finished game that the caller may see, and the caller as he would be in its channel."""
    table = await referee.store.games.by_id(game)
    if table and table.server == caller.server and table.status == Status.OVER and table.head:
        scores = (await referee.store.results.of_games([game])).get(game, [])
        own = any(score.user == caller.user for score in scores)
        if await sight.seen(referee, caller, [table], own):
            return table, replace(caller, channel=table.channel, game=table.id)
    raise Refusal("That game has been taken up again, or is out of your sight. Use /record again.")
