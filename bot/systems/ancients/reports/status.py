"""Where the battle stands: the score, the losses and the cards."""

from collections.abc import Mapping

from bot.systems.ancients.goals import banners, goal, lead
from bot.systems.ancients.words import Words
from bot.table.wording import counted, dotted, joined, lines
from renders.battlefield import side_colour
from renders.chart import Track
from rules.ancients.command.reserves import placeable
from rules.ancients.model.cards import CARDS
from rules.ancients.model.state import Position
from rules.ancients.view import BattleView
from rules.core.names import listing


def standing(view: BattleView) -> str:
    words = Words(view.scenario)
    return lines(*(side_standing(words, view, seat) for seat in view.scenario.armies))


def side_standing(words: Words, position: Position, seat: str) -> str:
    units = [unit for unit in position.units.values() if unit.seat == seat]
    won, needed = position.banners[seat], position.army(seat).banners_to_win
    score = f"**{won}** of {counted(needed, 'banner')}" if won <= needed else f"**{won}** banners"
    reserves = len(position.reserves[seat])
    return dotted(
        f"**{words.side(seat)}**: {score}",
        f"{counted(len(units), 'unit')}, {counted(_blocks(position, seat), 'block')}",
        f"{reserves} in reserve" if reserves else "",
    )


def _blocks(position: Position, seat: str) -> int:
    return sum(unit.blocks for unit in position.units.values() if unit.seat == seat)


def _losses(words: Words, position: Position, seat: str) -> str:
    """The units and leaders that a side has lost, if any."""
    commanders = position.scenario.commanders
    gone = [
        f"{words.safe(name)} ({fate})"
        for name, fate in position.fates.items()
        if commanders[name].seat == seat
    ]
    left = words.troops(seat, (unit.code for unit in position.abandoned if unit.seat == seat))
    lost = words.troops(seat, position.lost[seat])
    return joined("; ", lost, left and f"{left} (abandoned)", listing(gone))


def status(view: BattleView) -> str:
    words = Words(view.scenario)
    sides = (side_status(words, view, seat) for seat in view.scenario.armies)
    return lines(lead(words, view), *sides, deck(view))


def side_status(words: Words, view: BattleView, seat: str) -> str:
    leaders = [f"{words.leader(one)} {at}" for at, one in view.leaders.items() if one.seat == seat]
    due = words.troops(seat, placeable(view, seat))
    facts = {
        "Banners": banners(words, view, seat),
        "Leaders": listing(leaders),
        "Lost": _losses(words, view, seat),
        "Reserves": words.troops(seat, view.reserves[seat])
        + (f"; ready now: {due}" if due else ""),
        "Cards in hand": f"{view.hand_sizes[seat]} of {view.command[seat]}",
    }
    return lines(
        side_standing(words, view, seat),
        "" if view.verdict else f"- They {goal(words, seat, view)}",
        *(f"- {name}: {fact}" for name, fact in facts.items() if fact),
    )


def deck(view: BattleView) -> str:
    play = view.play or view.last_play
    latest = f" Last card played: {CARDS[play.card].title}." if play else ""
    return (
        f"Deck: {counted(view.deck_size, 'card')}; {len(view.discards)} discarded.{latest}"
        f" Outflanking is {'on' if view.outflanking else 'off'}."
    )


def tally(view: BattleView) -> tuple[str, Mapping[str, int]]:
    return "banners", view.banners


def tracks(view: BattleView) -> list[Track]:
    words, seats = Words(view.scenario, markdown=False), view.scenario.armies
    blocks = {seat: _blocks(view, seat) for seat in seats}
    return [
        Track(name, words.side(seat), side_colour(view, seat), values[seat])
        for name, values in [("Banners", view.banners), ("Blocks on the field", blocks)]
        for seat in seats
    ]
