"""`/operate` and `/pass`: a whole operation in one command."""

import re
from collections.abc import Sequence
from itertools import takewhile

from bot.systems.peloponnesian.advice.muster import advised, takes, useful, within_means
from bot.systems.peloponnesian.advice.objectives import best_leader, fresh_troops
from bot.systems.peloponnesian.words import strength
from bot.systems.rehearsal import Rehearsal
from bot.systems.shortcuts import Options, unremarked
from bot.table.menus import Expansion, Shortcut, ShortcutOption
from rules.core import Action, Illegal, Refusal
from rules.core.names import Names, fold
from rules.peloponnesian import PeloponnesianWar, WarView
from rules.peloponnesian.model.actions import (
    DECLINE,
    INCITE,
    MARCH,
    PASS,
    PROCEED,
    TAKE_ALL,
    Question,
)
from rules.peloponnesian.model.troops import FLEET, LAND, read_troops
from rules.peloponnesian.operations.gathering import can_assemble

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
SWITCHES = ("incite", "attack", "confirm")
ARMS = {"land": LAND, "ships": FLEET, "none": ()}
_ANSWERS = Names("answer", {True: ["yes", "true"], False: ["no", "false"]})
_NEXT_STOP = re.compile(r"(?:[;,]|\band\b)(?!\s*\d)", re.IGNORECASE)
_AIMS = ("objective", "attack")


class Plan(Rehearsal[WarView]):
    """Its objections are for someone who typed a whole operation at once."""

    def require_open(self) -> None:
        if self.taken and self.decision is None:
            raise Illegal(
                f"A die or another player comes after “{self.taken[-1]}”, so no more can be"
                " planned yet. Leave out what follows it, and you will be asked for the rest."
            )

    def _read(self, text: str) -> Action:
        try:
            return super()._read(text)
        except Refusal as refusal:
            # The rules advise an action that only this rehearsal could take.
            raise type(refusal)(refusal.cause) from None


def expand(
    view: WarView, shortcut: str, options: Options, drafted: Sequence[Action] = ()
) -> Expansion:
    if shortcut == "pass":
        declines = view.decision is not None and DECLINE in view.decision.actions
        return Expansion([str(DECLINE if declines else PASS)], commits=True)
    plan, old = before_operation(view, drafted)
    return _Operation(plan, old, options).expand()


def before_operation(view: WarView, drafted: Sequence[Action]) -> tuple[Plan, list[Action]]:
    """A draft as far as its operation, which keeps any summons, and the operation's own actions."""
    plan = Plan(PeloponnesianWar(view.scenario), view)
    rest = [action for action in drafted if action not in (PASS, PROCEED)]
    while rest and rest[0].verb not in (*_AIMS, "leader", "take", "gather", "march", "incite"):
        plan.take(rest.pop(0))
    return plan, rest


def read_stops(text: str) -> list[str]:
    """Each place in "Mantinea, Gythium: 1N", without the remark that a suggestion carries."""
    return [stop.strip() for stop in _NEXT_STOP.split(unremarked(text))]


class _Operation:
    """Each option replaces its own part of a drafted operation, and the other parts stay.

    A new objective or leader starts the rest afresh.
    """

    def __init__(self, plan: Plan, drafted: list[Action], options: Options) -> None:
        self._plan, self._drafted, self._options = plan, drafted, options
        self._guesses: list[str] = []

    def expand(self) -> Expansion:
        plan = self._plan
        incite, attack, confirm = map(self._switch, SWITCHES)
        self._aim(attack)
        self._lead()
        musters = [name for name in ("troops", "gather") if name in self._options]
        if incite and musters:
            raise Illegal(
                f"Troops are chosen after the die for the revolt. Leave out “{musters[0]}” now,"
                " and give it once the die has been rolled."
            )
        if incite or (incite is None and INCITE in self._drafted and not musters):
            plan.take(INCITE)
        elif musters or plan.asks(Question.GATHER, Question.ACTIVATE):
            self._gather_and_march()
        return Expansion(plan.actions, bool(confirm), self._guesses)

    def _switch(self, name: str) -> bool | None:
        return _ANSWERS.find(self._options[name]) if name in self._options else None

    def _answer(self, text: str) -> None:
        """Add an action. If it is not the one that was drafted, nor is anything after it."""
        self._plan.take(text)
        same = self._drafted[:1] == self._plan.taken[-1:]
        self._drafted = self._drafted[1:] if same else []

    def _aim(self, attack: bool | None) -> None:
        plan, view = self._plan, self._plan.view
        space = view.board.names.find(self._options.get("objective", ""))
        if plan.asks(Question.SUMMON):
            raise Illegal(
                "No objective can be named before the auguries. Tap Play to summon help first,"
                " or to go on without it."
            )
        if attack and not view.scenario.partners_may_feud:
            raise Illegal("“attack” is for turning on a partner, which this war does not allow.")
        if view.operation and plan.asks(Question.LEADER, Question.GATHER, Question.ACTIVATE):
            goal = view.board.name(view.operation.objective)
            if view.operation.objective != space or (attack and not view.feud):
                raise Illegal(
                    f"The operation under way is against {goal}, which cannot be changed. If no"
                    " die has been rolled, /undo takes it back."
                )
        elif attack or (attack is None and Action("attack", (space,)) in self._drafted):
            self._answer(f"attack {space}")
        else:
            self._answer(f"objective {space}")

    def _lead(self) -> None:
        view, typed = self._plan.view, self._options.get("leader")
        if self._plan.asks(Question.LEADER):
            drafted = next((a.args[0] for a in self._drafted if a.verb == "leader"), None)
            self._answer(f"leader {typed or drafted or best_leader(view, view.asked or '')}")
        elif typed and not self._plan.asks(Question.GATHER, Question.ACTIVATE):
            self._plan.take(f"leader {typed}")
        elif typed and view.scenario.leader_names.find(typed) != view.war.expedition.leader:
            leader = view.war.leader_name(view.war.expedition.leader)
            raise Illegal(
                f"{leader} already leads this operation. If no die has been rolled, /undo takes"
                " it back."
            )

    def _gather_and_march(self) -> None:
        plan, options = self._plan, self._options
        plan.require_open()
        drafted = [action for action in self._drafted if action != INCITE]
        here = list(takewhile(lambda action: action.verb == "take", drafted))
        named = read_stops(options.get("gather", ""))
        stops = [stop.partition(":") for stop in named if fold(stop) not in ("", "none")]
        wishes = [options["troops"]] if "troops" in options else []
        # He already stands in his own space, so to gather there is to take troops from it.
        names, start = plan.view.board.names, plan.view.war.expedition.space
        for stop in [stop for stop in stops if names.find(stop[0]) == start]:
            stops.remove(stop)
            if stop[2].strip() or all(fold(wish) == "none" for wish in wishes):
                wishes.append(stop[2].strip())
        if wishes:
            for wish in wishes:
                self._muster(wish, may_be_nobody=bool(stops))
        elif drafted:
            plan.take(*here)
        elif can_assemble(plan.view.war, plan.view.war.expedition.power, start):
            plan.take(*takes(plan.view, start, advised(plan.view, start)))
        for place, _, wish in stops:
            plan.take(f"gather {place}")
            plan.require_open()
            self._muster(wish.strip())
        if "gather" not in options:
            plan.take(*(action for action in drafted[len(here) :] if action != MARCH))
        guards = plan.view.operation and plan.view.operation.objective == start
        if not plan.asks(Question.GATHER, Question.ACTIVATE):
            self._guesses.append("A die comes before the march, so you will be asked again.")
        elif plan.view.war.expedition.troops or wishes or guards or MARCH in drafted:
            plan.take(MARCH)
        else:
            self._guesses.append("He has no troops to take from where he stands. Choose some.")

    def _muster(self, wish: str, may_be_nobody: bool = False) -> None:
        """A word, or none, takes what it can. A list of troops must be possible as it stands."""
        view, march = self._plan.view, self._plan.view.war.expedition
        word, place = fold(wish) if wish else "all", view.board.name(march.space)
        fresh = fresh_troops(view, march.power, march.space)
        if word not in ("all", *ARMS):
            self._plan.take(*takes(view, march.space, read_troops(wish)))
            return
        wanted = fresh if word == "all" else fresh.only(ARMS[word])
        if word == "none" or (word == "all" and may_be_nobody and not fresh):
            return
        if not can_assemble(view.war, march.power, march.space):
            self._plan.take(TAKE_ALL)  # for the rules' own objection
        troops = (
            useful(view, march.space) if word == "all" else within_means(view, march.power, wanted)
        )
        if not troops:
            what = "ships" if word == "ships" else "land troops"
            lack = "you cannot pay for any of them" if wanted else "none there can march"
            raise Illegal(f"No {what} can be taken from {place}: {lack}.")
        if wish and troops != wanted:
            paid = within_means(view, march.power, wanted) == wanted
            cause = "could not reach the objective" if paid else "cannot be paid for"
            self._guesses.append(f"From {place} he takes {strength(troops)}: the rest {cause}.")
        self._plan.take(*takes(view, march.space, troops))
