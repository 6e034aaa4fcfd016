"""An operation's troops as one list: pick them from anywhere, and the leader fetches them."""

from collections.abc import Sequence
from functools import cached_property, partial

from bot.systems.menus import MOST_TOGETHER, Numbers
from bot.systems.peloponnesian.advice.muster import advised, takes, useful, within_means
from bot.systems.peloponnesian.advice.objectives import fresh_troops
from bot.systems.peloponnesian.words import Words, price, strength
from bot.systems.rehearsal import Rehearsal
from bot.table.menus import Choice, Picker
from bot.table.wording import dotted
from rules.core import Action, Illegal
from rules.peloponnesian import PeloponnesianWar, WarView
from rules.peloponnesian.model.actions import MARCH
from rules.peloponnesian.model.troops import NO_TROOPS, Troops, combined
from rules.peloponnesian.operations.costs import affordable
from rules.peloponnesian.operations.routes import ways

_MOST_DEPOTS = 12
"""So that each has room for its advised party and its whole."""


class Muster:
    """What a leader could march with, once the `first` actions have named him."""

    def __init__(self, view: WarView, *first: Action) -> None:
        self._start = Rehearsal(PeloponnesianWar(view.scenario), view, drafted=first)
        self._words = Words(view.scenario, markdown=False)

    def picker(self, numbers: Numbers) -> Picker:
        parties = {self._choice(*party): party for party in self._parties()}
        choices = numbers.by_place(parties)
        march, together = (
            self._start.view.war.expedition,
            dict(zip(choices, parties.values(), strict=True)),
        )
        placeholder = f"March {self._words.leader(march.leader)} with… (pick any)"
        return Picker(placeholder, choices, len(choices), together=partial(self._actions, together))

    def _parties(self) -> list[tuple[str, Troops]]:
        """Each depot's advised party and its whole, and then as many smaller ones as fit."""
        view, depots = self._start.view, self._depots()
        march = view.war.expedition
        wanted = [(at, t) for at in depots for t in (advised(view, at), useful(view, at)) if t]
        if self._start.offers(MARCH) and not march.troops and depots:
            wanted.append((march.space, NO_TROOPS))
        wholes = (
            within_means(view, march.power, fresh_troops(view, march.power, at)) for at in depots
        )
        wanted += zip(depots, wholes, strict=True)
        smaller = [
            (at, Troops.of(unit, number))
            for at in depots
            for unit, most in affordable(view.war, march.power, at)
            for number in range(1, most + 1)
        ]
        fewest = sorted(smaller, key=lambda party: party[1].total - 2 * (party[0] == march.space))
        kept = list(dict.fromkeys(wanted + fewest))[:MOST_TOGETHER]
        listed = [party for party in dict.fromkeys(wanted + smaller) if party in kept]
        return sorted(listed, key=lambda party: depots.index(party[0]) if party[1] else len(depots))

    @cached_property
    def _escorts(self) -> dict[str, Troops]:
        """Each depot elsewhere, with the troops from here without which he could not get to it."""
        view, march = self._start.view, self._start.view.war.expedition
        parties = [NO_TROOPS]
        if self._start.offered("take"):
            parties += advised(view, march.space), useful(view, march.space)
        escorts: dict[str, Troops] = {}
        for troops in dict.fromkeys(parties):
            plan = self._start.until(len(self._start.taken))
            plan.take(*takes(view, march.space, troops))
            escorts = {a.args[0]: troops for a in plan.offered("gather")} | escorts
        return {space: troops for space, troops in escorts.items() if space != march.space}

    def _depots(self) -> list[str]:
        """Where he stands, and then the nearest."""
        view = self._start.view
        here = [view.war.expedition.space] if self._start.offered("take") else []
        return [*here, *sorted(self._escorts, key=partial(_distance, view))][:_MOST_DEPOTS]

    def _choice(self, space: str, troops: Troops) -> Choice:
        view, words = self._start.view, self._words
        march, first = view.war.expedition, self._start.actions
        if not troops:
            return Choice("No troops", (*first, str(MARCH)), "He goes alone", place=space)
        escort = self._escorts.get(space, NO_TROOPS)
        left = view.war.troops(space, march.power).minus(troops)
        detail = dotted(
            "Advised" if troops == advised(view, space) else "",
            price(view.cost(march.power, troops)),
            f"leaves {strength(left)}",
            f"needs an escort from {words.place(march.space)}" if escort else "",
        )
        fetch = [f"gather {space}"] if space != march.space else []
        taken = (
            *first,
            *takes(view, march.space, escort),
            *fetch,
            *takes(view, space, troops),
            str(MARCH),
        )
        label = f"{words.place(space)}: {words.troops(march.power, troops)}"
        return Choice(label, taken, detail, place=space)

    def _actions(
        self, parties: dict[Choice, tuple[str, Troops]], picks: Sequence[Choice]
    ) -> list[str]:
        """Picks in one place add up, and he always calls at the nearest depot next."""
        plan, picked = self._start.until(len(self._start.taken)), [parties[c] for c in picks]
        if len(picked) > 1 and not all(troops for _, troops in picked):
            raise Illegal("Pick either “No troops” or some troops, not both.")
        stops = {at: combined(t for s, t in picked if s == at) for at, troops in picked if troops}
        if stops and all(self._escorts.get(space) for space in stops):
            stops[plan.view.war.expedition.space] = self._escorts[next(iter(stops))]
        while stops:
            plan.require_open()
            march = plan.view.war.expedition
            space = min(stops, key=partial(_distance, plan.view))
            troops, fresh = stops.pop(space), fresh_troops(plan.view, march.power, space)
            if troops.common(fresh) != troops:
                raise Illegal(
                    f"Those picks add up to {strength(troops)} at {self._words.place(space)},"
                    f" which has {strength(fresh)}. Pick fewer."
                )
            taking = takes(plan.view, space, troops)
            plan.take(*([f"gather {space}"] if space != march.space else []), *taking)
        plan.take(MARCH)
        return plan.actions


def _distance(view: WarView, space: str) -> int:
    march = view.war.expedition
    return ways(view.war, march).distances(march.space).get(space, len(view.board.spaces))
