"""What each option of a command can be. Every source is given the options typed so far."""

import asyncio
from collections.abc import Iterable, Mapping

from bot.store.records import Table
from bot.table import history, seats, settings
from bot.table.dice import spell
from bot.table.gm import desk, overrule, relocation, rewind
from bot.table.gm.overrides import gm_look
from bot.table.menus import Suggestion
from bot.table.play import moves, orders
from bot.table.play.drafts import Draft
from bot.table.referee import Referee
from bot.table.sitting import Caller
from bot.table.watching import export, looking, rulebook
from bot.table.zones import finding
from rules.core import Action
from rules.core.names import listing

Typed = Mapping[str, str]
Offers = Iterable[Suggestion]


def _as_named(names: Iterable[str]) -> Offers:
    return [Suggestion(name, name) for name in names]


def _explained(choices: Mapping[str, str]) -> Offers:
    return [Suggestion.of(value, meaning) for value, meaning in choices.items()]


def _game(table: Table) -> Suggestion:
    players = listing(seats.holder(table, chair) for chair in table.chairs)
    return Suggestion(f"{table.id} · {table.title}: {players}", str(table.id))


# Setting up


async def scenarios(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    return [Suggestion(title, key) for key, title in referee.library.titles.items()]


async def sides(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    return [Suggestion(chair.name, chair.seat) for chair in (await referee.find(caller)).chairs]


async def own_sides(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    table = await referee.find(caller)
    return [Suggestion(chair.name, chair.seat) for chair in table.chairs_of(caller.user)]


async def setting_names(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    offered = settings.offered((await referee.look(caller)).game)
    return [Suggestion(setting.title, setting.key) for setting in offered]


async def setting_values(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    game = (await referee.look(caller)).game
    setting = settings.find(game, typed.get("setting", ""))
    return _explained(settings.likely(setting, typed.get("value", "")))


async def time_zones(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    return await asyncio.to_thread(finding.suggest, typed.get("time_zone", ""))


# Playing


async def own_actions(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    sitting = await referee.look(caller)
    chair = seats.mover(sitting.table, caller)
    return await referee.work_out(
        sitting.table, lambda: moves.completions(sitting, chair, typed.get("action", ""))
    )


async def shortcut_values(
    name: str, option: str, referee: Referee, caller: Caller, typed: Typed
) -> Offers:
    sitting = await referee.look(caller)
    chair = seats.mover(sitting.table, caller)

    def values() -> Offers:
        if all(shortcut.name != name for shortcut in sitting.system.shortcuts):
            return []
        drafted = [*map(Action.of, Draft(sitting, chair.seat, chair.draft).actions)]
        return sitting.system.suggest(sitting.view(chair.seat), name, option, typed, drafted)

    return await referee.work_out(sitting.table, values)


async def order_names(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    game = (await referee.look(caller)).game
    return [Suggestion(order.title, order.key) for order in game.standing_orders]


async def order_choices(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    order = orders.find(await referee.look(caller), typed.get("order", ""))
    return _explained(orders.choices(order))


# Looking


async def places(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    known = (await referee.look(caller)).system.places
    return _as_named(map(known.shown, known))


async def moments(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    """The end of each segment, latest first."""
    table = await referee.find(caller)
    return [
        Suggestion(f"{step.number} · {step.moment}", str(step.number))
        for step in reversed(await history.line(referee, table.id, table.head))
        if step.closes or step.number == 1
    ]


async def games_here(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    return map(_game, await referee.store.games.of_channel(caller.channel, 100))


async def games_to_export(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    return map(_game, await export.within_reach(referee, caller))


async def subjects(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    return await looking.ask(referee, caller, lambda system, view: system.subjects(view))


async def odds_questions(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    return await looking.ask(referee, caller, lambda system, view: system.odds_questions(view))


async def topics(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    return await rulebook.topics(referee, caller)


# Overruling


async def rolls(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    """The public rolls in force, latest first."""
    sitting = await gm_look(referee, caller)
    steps = await history.line(referee, sitting.table.id, sitting.table.head)
    return [
        Suggestion.of(str(r.number), f"{r.label}: {r.outcome or spell(r.faces)}", f"#{r.number}")
        for step in reversed(steps)
        for r in reversed(step.rolls)
        if not r.secret
    ]


async def outcomes(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    return _as_named((await overrule.examine(referee, caller, typed.get("roll", ""))).outcomes)


async def edit_fields(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    game = (await gm_look(referee, caller)).game
    return _explained({field.key: field.hint for field in game.edit_fields})


async def edit_targets(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    sitting = await gm_look(referee, caller)
    seats.require_running(sitting.table)
    field = desk.find_field(sitting, typed.get("field", ""))
    return _as_named(sitting.game.edit_targets(sitting.state, field))


async def edit_values(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    sitting = await gm_look(referee, caller)
    seats.require_running(sitting.table)
    field = desk.find_field(sitting, typed.get("field", ""))
    return _as_named(sitting.game.edit_values(sitting.state, field, typed.get("target", "")))


async def earlier_steps(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    return await rewind.destinations(referee, await gm_look(referee, caller))


async def absent_actions(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    """The waiting player's actions, as long as they show nothing of his hand."""
    sitting = await gm_look(referee, caller)
    if sitting.table.turn is None:
        return []
    draft = Draft(sitting, sitting.table.turn.seat, blind=True)
    before, texts = moves.finished_part(typed.get("action", ""))
    draft.add(texts)
    return moves.next_actions(sitting, draft, before)


async def movable_games(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    return map(_game, await relocation.movable(referee, caller))
