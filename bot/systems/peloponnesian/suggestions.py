"""Autocomplete for `/operate`."""

from collections.abc import Sequence

from bot.systems.menus import offered
from bot.systems.peloponnesian.advice.muster import within_means
from bot.systems.peloponnesian.advice.objectives import Targets, best_leader, fresh_troops
from bot.systems.peloponnesian.menus.labels import priced
from bot.systems.peloponnesian.shortcuts import ARMS, SWITCHES, before_operation, read_stops
from bot.systems.peloponnesian.words import Words, strength
from bot.systems.shortcuts import Options, remarked
from bot.table.menus import Suggestion
from rules.core import Action
from rules.peloponnesian import WarView
from rules.peloponnesian.operations.gathering import can_assemble


def suggest(
    view: WarView, shortcut: str, option: str, options: Options, drafted: Sequence[Action] = ()
) -> list[Suggestion]:
    plan, operation = before_operation(view, drafted)
    view = plan.view
    if view.decision is None or (power := view.asked) is None:
        return []
    words, march = Words(view.scenario, markdown=False), view.operation
    ready = {name: view.leaders[name].space or "" for name in view.ready_leaders(power)}
    match option:
        case "objective":
            aims = [a.args[0] for a in offered(view.decision, "objective")]
            aims += [march.objective] if march and march.power == power else []
            targets = Targets.of(view, power)
            return [Suggestion.of(words.place(s), targets.sketch(s)) for s in targets.ranked(aims)]
        case "leader":
            posts = {march.leader: march.space} if march and march.leader else ready
            return [
                Suggestion.of(n, f"at {words.place(s)} ({words.ratings(n)})", words.leader(n))
                for n, s in posts.items()
            ]
        case "troops":
            aim = view.board.names.exactly(options.get("objective", ""))
            kept = operation if operation and aim in (None, *operation[0].args) else []
            leader = view.scenario.leader_names.exactly(options.get("leader", "")) or next(
                (a.args[0] for a in kept if a.verb == "leader"), best_leader(view, power)
            )
            space = march.space if march and march.leader else ready.get(leader or "")
            return _troops(view, power, space)
        case "gather":
            return _stops(view, power, options.get("gather", ""))
    return [Suggestion("yes", "yes"), Suggestion("no", "no")] if option in SWITCHES else []


def _troops(view: WarView, power: str, space: str | None) -> list[Suggestion]:
    fresh = fresh_troops(view, power, space)
    wishes = {}
    if space and can_assemble(view.war, power, space):
        arms = ("land", "ships") if fresh.land and fresh.fleet else ()
        wishes = {"all": within_means(view, power, fresh)}
        wishes |= {arm: within_means(view, power, fresh.only(ARMS[arm])) for arm in arms}
        kinds = (within_means(view, power, fresh.only((unit,))) for unit, _ in fresh.units())
        wishes |= {str(troops): troops for troops in kinds}
    offers = [Suggestion.of(wish, priced(view, t)) for wish, t in wishes.items() if t]
    return [*offers, Suggestion.of("none", "he takes nobody from here")]


def _stops(view: WarView, power: str, typed: str) -> list[Suggestion]:
    """Each adds one more stop to those already typed, and can itself be typed after."""
    words = Words(view.scenario, markdown=False)
    earlier = [stop for stop in read_stops(typed)[:-1] if stop]
    routes = (
        (", ".join((*earlier, words.place(force.space))), force.available)
        for force in view.forces
        if force.power == power and can_assemble(view.war, power, force.space)
        if words.place(force.space) not in earlier
    )
    return [remarked(stops, strength(troops)) for stops, troops in routes]
