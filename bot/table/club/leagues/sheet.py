"""A league's pinned message: first its sign-up sheet, and then its table."""

from collections.abc import Sequence

from bot.store.leagues import Fixture, League, Person
from bot.store.records import Status
from bot.table.club.leagues import standings
from bot.table.club.leagues.standings import Decided, Standing
from bot.table.core import settings
from bot.table.messages import Button, Message, channel_link
from bot.table.wording import clip, counted, dotted, lines, plain
from rules.core.names import listing

_LONGEST_NAME = 24
_MARKS = {"won": "1", "drew": "½"}


def name(person: Person) -> str:
    return plain(clip(person.name, _LONGEST_NAME))


def heading(league: League) -> str:
    return f"🏆 **{plain(league.name)}**"


def message(league: League, results: Sequence[Decided | None]) -> Message:
    trouble = f"⚠️ {league.trouble}" if league.trouble else ""
    if league.status == Status.LOBBY:
        text = lines(_sign_up(league), trouble)
        buttons = [
            Button("Sign up", f"league:join:{league.id}", "main"),
            Button("Withdraw", f"league:withdraw:{league.id}"),
            Button("Start the league", f"league:start:{league.id}", "go"),
        ]
        return Message(text, rows=[buttons])
    if not league.fixtures:
        return Message(f"{heading(league)} was called off before it began.")
    left = results.count(None)
    state = f"{counted(left, 'game')} to go" if left else "final table"
    playing = (
        f"▶️ {_pair(league, fixture, 'v')} in {channel_link(fixture.thread)}"
        for fixture, result in zip(league.fixtures, results, strict=True)
        if fixture.game and fixture.thread and not result
    )
    text = lines(
        dotted(heading(league), "ended early" if league.stopped else "", state),
        trouble,
        *rows(league, results),
        *playing,
        "-# Points, then won–drew–lost. A tie goes by the games between those who are level.",
    )
    buttons = [Button("Pairings and results", f"league:pairings:{league.id}")]
    if left and not league.stopped:
        buttons.append(Button("Withdraw", f"league:withdraw:{league.id}"))
    buttons += [Button("Try again", f"league:retry:{league.id}", "main")] * bool(trouble)
    return Message(text, rows=[buttons])


def _sign_up(league: League) -> str:
    often = "twice, once on each side" if league.both_sides else "once"
    clock = league.settings.get(settings.CLOCK.key)
    return lines(
        f"{heading(league)}: who plays **{plain(league.title)}**?",
        f"Everyone meets everyone {often}. Each game is rated and has a thread, and you play one at"
        " a time.",
        f"⏳ Whoever takes over {settings.CLOCK.choices[clock]} forfeits." if clock else "",
        f"Organiser: {name(league.organiser)}. GM: {name(league.gm)}"
        + (", who plays, so a ruling needs the players' consent." if _gm_plays(league) else "."),
        f"Signed up: {listing(f'**{name(player)}**' for player in league.players) or 'nobody yet'}",
    )


def _gm_plays(league: League) -> bool:
    return league.gm.user is not None and league.player(league.gm.user) is not None


def rows(league: League, results: Sequence[Decided | None]) -> list[str]:
    return [_row(league, standing) for standing in standings.table(league, results)]


def _row(league: League, standing: Standing) -> str:
    player = league.players[standing.player]
    points = "½" if standing.points == 0.5 else f"{standing.points:g}".replace(".5", "½")
    tally = f"{standing.won}–{standing.drew}–{standing.lost}"
    # In bold, or Discord would number the rows itself and so undo a shared rank.
    return dotted(
        f"**{standing.rank}.** {name(player)}",
        f"**{points}**",
        tally,
        "withdrew" * player.withdrawn,
    )


def _pair(league: League, fixture: Fixture, between: str) -> str:
    return f" {between} ".join(name(league.players[place]) for place in fixture.players)


def pairings(league: League, results: Sequence[Decided | None]) -> Message:
    listed = []
    for fixture, result in zip(league.fixtures, results, strict=True):
        score = f"**{'–'.join(_MARKS.get(each, '0') for each in result)}**" if result else "v"
        where = "not played" if result else "to come"
        if fixture.game and fixture.thread:
            where = channel_link(fixture.thread)
        listed.append(f"- {dotted(_pair(league, fixture, score), where)}")
    return Message(
        lines(heading(league), *listed, f"-# The first named plays {plain(league.side)}.")
    )


def verdict(league: League, champions: Sequence[int], corrected: bool) -> str:
    winners = listing(f"**{name(league.players[place])}**" for place in champions)
    won = f"Victory goes to {winners}." if winners else "Nobody has won it."
    return f"{heading(league)} {'has a corrected result' if corrected else 'is over'}. {won}"
