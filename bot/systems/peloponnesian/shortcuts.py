"""`/operate` and `/pass`: a whole operation in one command."""

import re
from collections.abc import Mapping

from bot.systems.peloponnesian.mustering import takes, useful, within_means
from bot.systems.peloponnesian.prompts import priced
from bot.systems.peloponnesian.rehearsal import Rehearsal
from bot.systems.peloponnesian.targets import Targets, best_leader, fresh_troops
from bot.systems.peloponnesian.words import Words, strength
from bot.table.menus import Expansion, Shortcut, ShortcutOption, Suggestion
from rules.core import Illegal
from rules.core.names import Names, fold
from rules.peloponnesian import PeloponnesianWar, WarView
from rules.peloponnesian.actions import DECLINE, PASS, Question
from rules.peloponnesian.gathering import can_assemble
from rules.peloponnesian.troops import FLEET, LAND, read_troops

Options = Mapping[str, str]

SHORTCUTS = (
    Shortcut(
        "operate",
        "Send a leader and troops to an objective",
        (
            ShortcutOption("objective", "The space to march on"),
            ShortcutOption("leader", "Who leads; by default, whoever has most troops", False),
            ShortcutOption("troops", "From his space: all, land, ships, none, or 2H 1aC", False),
            ShortcutOption("gather", "Where to fetch more: Mantinea, Gythium: 1N", False),
            ShortcutOption("incite", "yes: first try to make the objective revolt", False),
            ShortcutOption("attack", "yes: the objective is an attack on your partner", False),
            ShortcutOption("confirm", "yes: play it at once, with no preview", False),
        ),
    ),
    Shortcut("pass", "Make no more operations this turn, or decline to intercept"),
)
_SWITCHES = ("incite", "attack", "confirm")
_ANSWERS = Names("answer", {True: ["yes", "true"], False: ["no", "false"]})
_ARMS = {"land": LAND, "ships": FLEET, "none": ()}
_NEXT_STOP = re.compile(r"[;,](?!\s*\d)")


def expand(game: PeloponnesianWar, view: WarView, shortcut: str, options: Options) -> Expansion:
    if shortcut == "pass":
        declines = view.decision is not None and DECLINE in view.decision.actions
        return Expansion([str(DECLINE if declines else PASS)], commits=True)
    options = {name: value for name, value in options.items() if value.strip()}
    incite, attack, confirm = (_ANSWERS.find(options.get(name, "no")) for name in _SWITCHES)
    plan = Rehearsal(game, view)
    _name_objective(plan, options, attack)
    if plan.asks(Question.LEADER):
        plan.add(f"leader {options.get('leader') or best_leader(plan.view, view.asked or '')}")
    if incite and plan.asks(Question.GATHER):
        plan.add("incite")
    if plan.asks(Question.GATHER, Question.ACTIVATE):
        _gather_and_march(plan, options)
    return Expansion(plan.actions, confirm)


def _name_objective(plan: Rehearsal, options: Options, attack: bool) -> None:
    view = plan.view
    space = view.board.names.find(options.get("objective", ""))
    if plan.asks(Question.SUMMON):
        raise Illegal(
            "Before your objective, say whether you summon help: tap Play, or go on without it"
            " with /do proceed."
        )
    if view.operation and plan.asks(Question.LEADER, Question.GATHER, Question.ACTIVATE):
        if view.operation.objective != space:
            goal = view.board.name(view.operation.objective)
            raise Illegal(f"The operation under way is against {goal}, which cannot be changed.")
    else:
        plan.add(f"{'attack' if attack else 'objective'} {space}")


def _gather_and_march(plan: Rehearsal, options: Options) -> None:
    """With nobody to take and no word on it, the plan is left for the panel to finish."""
    _muster(plan, options.get("troops", "all"))
    for stop in filter(str.strip, _NEXT_STOP.split(options.get("gather", ""))):
        if not plan.asks(Question.GATHER):
            return
        place, _, troops = stop.partition(":")
        plan.add(f"gather {place}")
        if plan.asks(Question.ACTIVATE):
            _muster(plan, troops or "all")
    if plan.asks(Question.GATHER) and (plan.view.war.expedition.troops or "troops" in options):
        plan.add("march")


def _muster(plan: Rehearsal, wish: str) -> None:
    """A word takes what it can, and a list of troops must be possible as it stands."""
    view, march = plan.view, plan.view.war.expedition
    word, fresh = fold(wish), fresh_troops(view, march.power, march.space)
    if word not in ("all", *_ARMS):
        troops = read_troops(wish)
    elif not can_assemble(view.war, march.power, march.space):
        return
    elif word == "all":
        troops = useful(view, march.space)
    else:
        troops = within_means(view, march.power, fresh.only(_ARMS[word]))
    plan.add(*takes(view, march.space, troops))


def suggest(view: WarView, shortcut: str, option: str, options: Options) -> list[Suggestion]:
    if shortcut != "operate" or view.decision is None or (power := view.asked) is None:
        return []
    words, march = Words(view.scenario, markdown=False), view.operation
    ready = {name: view.leaders[name].space or "" for name in view.ready_leaders(power)}
    match option:
        case "objective":
            aims = [a.args[0] for a in view.decision.actions if a.verb == "objective"]
            aims += [march.objective] if march and march.power == power else []
            targets = Targets.of(view, power)
            return [
                Suggestion(f"{words.place(space)}: {targets.sketch(space)}", words.place(space))
                for space in targets.ranked(aims)
            ]
        case "leader":
            return [
                Suggestion(f"{words.leader(n)}, at {words.place(s)} ({words.ratings(n)})", n)
                for n, s in ready.items()
            ]
        case "troops":
            leader = view.scenario.leader_names.exactly(options.get("leader", ""))
            start = ready.get(leader or best_leader(view, power) or "")
            return _troop_suggestions(view, power, march.space if march and march.leader else start)
        case "gather":
            return _stop_suggestions(view, power, options.get("gather", ""))
    return [Suggestion("yes", "yes"), Suggestion("no", "no")] if option in _SWITCHES else []


def _troop_suggestions(view: WarView, power: str, space: str | None) -> list[Suggestion]:
    fresh = fresh_troops(view, power, space)
    wishes = {}
    if space and can_assemble(view.war, power, space):
        arms = ("land", "ships") if fresh.land and fresh.fleet else ()
        wishes = {"all": within_means(view, power, fresh)}
        wishes |= {arm: within_means(view, power, fresh.only(_ARMS[arm])) for arm in arms}
        kinds = (within_means(view, power, fresh.only((unit,))) for unit, _ in fresh.units())
        wishes |= {str(troops): troops for troops in kinds}
    offers = [Suggestion(f"{wish}: {priced(view, t)}", wish) for wish, t in wishes.items() if t]
    return [*offers, Suggestion("none: he takes nobody from here", "none")]


def _stop_suggestions(view: WarView, power: str, typed: str) -> list[Suggestion]:
    """Each adds one more stop to those already typed."""
    words = Words(view.scenario, markdown=False)
    earlier = [stop.strip() for stop in _NEXT_STOP.split(typed)[:-1]]
    routes = (
        (", ".join((*earlier, words.place(force.space))), force.available)
        for force in view.forces
        if force.power == power and can_assemble(view.war, power, force.space)
        if words.place(force.space) not in earlier
    )
    return [Suggestion(f"{stops} ({strength(troops)})", stops) for stops, troops in routes]
