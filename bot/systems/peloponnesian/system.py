"""The Peloponnesian War, as the table runs it."""

from collections.abc import Mapping, Sequence
from importlib.resources import files

from bot.systems.peloponnesian import (
    briefing,
    danger,
    goals,
    inspection,
    narration,
    preview,
    receipts,
    shortcuts,
    suggestions,
)
from bot.systems.peloponnesian.menus import panel, prompts
from bot.systems.peloponnesian.odds import questions
from bot.systems.peloponnesian.reports import status, summary
from bot.table.menus import Expansion, Menu, Suggestion
from bot.table.system import GameSystem, Passage
from renders import greece
from renders.chart import Track
from renders.picture import Picture
from rules.core import Action, Decision, Event, Verdict
from rules.peloponnesian import PeloponnesianWar, WarView
from scenarios.peloponnesian import load


class PeloponnesianSystem(GameSystem[WarView]):
    key = "peloponnesian"
    shortcuts = shortcuts.SHORTCUTS
    manual = files(__package__).joinpath("manual.md").read_text(encoding="utf-8")

    game: PeloponnesianWar

    def __init__(self, scenario: str) -> None:
        self._scenario = load(scenario)
        self.game = PeloponnesianWar(self._scenario)
        self.id, self.title = self._scenario.id, self._scenario.title
        self.places = self._scenario.board.names

    def briefing(self) -> str:
        return briefing.briefing(self._scenario)

    def primer(self) -> str:
        return briefing.primer(self.game.view(self.game.start(), None))

    def narrate(self, passage: Passage[WarView]) -> str:
        return narration.narrate(passage)

    def summarise(self, passage: Passage[WarView]) -> str:
        return summary.summarise(passage)

    def verdict(self, view: WarView, verdict: Verdict) -> str:
        return goals.announce(view, verdict)

    def prompt(self, view: WarView) -> str:
        return prompts.prompt(view)

    def label(self, view: WarView, action: Action) -> str:
        return prompts.label(view, action)

    def receipt(self, view: WarView, action: Action) -> str:
        return receipts.receipt(view, action)

    def menu(self, view: WarView, decision: Decision) -> Menu:
        return panel.menu(view, decision)

    def preview(self, view: WarView, actions: Sequence[Action]) -> str:
        return preview.preview(self.game, view, actions)

    def danger(self, view: WarView, seat: str, actions: Sequence[Action]) -> str:
        return danger.warning(self.game, view, seat, actions)

    def expand(
        self,
        view: WarView,
        shortcut: str,
        options: Mapping[str, str],
        drafted: Sequence[Action] = (),
    ) -> Expansion:
        return shortcuts.expand(self.game, view, shortcut, options, drafted)

    def suggest(
        self,
        view: WarView,
        shortcut: str,
        option: str,
        options: Mapping[str, str],
        drafted: Sequence[Action] = (),
    ) -> Sequence[Suggestion]:
        return suggestions.suggest(self.game, view, option, options, drafted)

    def when(self, view: WarView) -> str:
        return narration.moment(view)

    def standing(self, view: WarView) -> str:
        return status.standing(view)

    def status(self, view: WarView) -> str:
        return status.status(view)

    def describe(self, view: WarView) -> str:
        return inspection.describe(view)

    def inspect(self, view: WarView, subject: str) -> str:
        return inspection.inspect(view, subject)

    def subjects(self, view: WarView) -> Sequence[Suggestion]:
        return inspection.subjects(view)

    def odds(self, view: WarView, question: str) -> str:
        return questions.answer(view, question)

    def odds_questions(self, view: WarView) -> Sequence[Suggestion]:
        return questions.questions(view)

    def scenario_rules(self) -> Mapping[str, str]:
        return briefing.scenario_pages(self._scenario)

    def draw(
        self,
        view: WarView,
        events: Sequence[Event] = (),
        caption: str = "",
        focus: str | None = None,
    ) -> Picture:
        return greece.draw(view, events, caption, focus)

    def close_up(self, view: WarView, events: Sequence[Event]) -> Picture | None:
        return greece.close_up(view, events)

    def tracks(self, view: WarView) -> Sequence[Track]:
        return [
            Track(name, self._scenario.powers[p.id].name, greece.side_colour(view, p.id), value)
            for p in view.powers.values()
            for name, value in (
                ("Spaces held", p.spaces),
                ("Bellicosity", p.bellicosity),
                ("Talents", p.treasury),
            )
        ]
