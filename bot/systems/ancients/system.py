"""A battle, as the table sees it."""

from collections.abc import Mapping, Sequence
from importlib.resources import files

from bot.systems.ancients import (
    briefing,
    danger,
    goals,
    hand,
    inspection,
    narration,
    preview,
    receipts,
    shortcuts,
    suggestions,
)
from bot.systems.ancients.menus import draft_picture, labels, prompts
from bot.systems.ancients.menus.panel import Panel
from bot.systems.ancients.odds import fights
from bot.systems.ancients.words import Words
from bot.table.menus import Expansion, Menu, Suggestion
from bot.table.system import GameSystem, Passage
from renders import battlefield
from renders.chart import Track
from renders.picture import Picture
from rules.ancients import Ancients, BattleView
from rules.ancients.model.hexes import HEXES
from rules.core import Action, Decision, Event, Verdict
from rules.core.names import Names
from scenarios import ancients


class AncientsSystem(GameSystem[BattleView]):
    key = "ancients"
    shortcuts = shortcuts.SHORTCUTS
    manual = files(__package__).joinpath("manual.md").read_text(encoding="utf-8")

    game: Ancients
    places = Names(
        "hex",
        {at: [at, f"{at[0]} {at[1:]}", f"{at[0]}0{at[1:]}", at[1:] + at[0]] for at in HEXES},
    )

    def __init__(self, scenario: str) -> None:
        loaded = ancients.load(scenario)
        self.game = Ancients(loaded)
        self.id, self.title = loaded.id, loaded.title
        self._words = Words(loaded)
        self._bare = Words(loaded, markdown=False)

    def briefing(self) -> str:
        return briefing.briefing(self._words)

    def primer(self) -> str:
        return briefing.primer(self._words)

    def narrate(self, passage: Passage[BattleView]) -> str:
        return narration.narrate(self._words, passage)

    def summarise(self, passage: Passage[BattleView]) -> str:
        return goals.summarise(self._words, passage)

    def verdict(self, view: BattleView, verdict: Verdict) -> str:
        return goals.verdict(self._words, view, verdict)

    def prompt(self, view: BattleView) -> str:
        return prompts.prompt(self._words, view)

    def label(self, view: BattleView, action: Action) -> str:
        return str(labels.wording(self._bare, view, action))

    def receipt(self, view: BattleView, action: Action) -> str:
        return receipts.receipt(view, action)

    def menu(self, view: BattleView, decision: Decision) -> Menu:
        return Panel(view, decision).menu()

    def preview(self, view: BattleView, actions: Sequence[Action]) -> str:
        return preview.preview(self.game, self._words, view, actions)

    def danger(self, view: BattleView, seat: str, actions: Sequence[Action]) -> str:
        return danger.warning(self.game, view, seat, actions)

    def expand(
        self,
        view: BattleView,
        shortcut: str,
        options: Mapping[str, str],
        drafted: Sequence[Action] = (),
    ) -> Expansion:
        return shortcuts.expand(self.game, view, shortcut, options, drafted)

    def suggest(
        self,
        view: BattleView,
        shortcut: str,
        option: str,
        options: Mapping[str, str],
        drafted: Sequence[Action] = (),
    ) -> Sequence[Suggestion]:
        return suggestions.suggest(self.game, view, shortcut, option, options, drafted)

    def when(self, view: BattleView) -> str:
        return narration.moment(self._bare, view)

    def standing(self, view: BattleView) -> str:
        return goals.standing(self._words, view)

    def status(self, view: BattleView) -> str:
        return inspection.status(self._words, view)

    def describe(self, view: BattleView) -> str:
        return inspection.describe(self._words, view)

    def inspect(self, view: BattleView, subject: str) -> str:
        return inspection.inspect(self._words, view, subject)

    def subjects(self, view: BattleView) -> Sequence[Suggestion]:
        return inspection.subjects(self._bare, view)

    def odds(self, view: BattleView, question: str) -> str:
        return fights.answer(self._words, view, question)

    def odds_questions(self, view: BattleView) -> Sequence[Suggestion]:
        return fights.questions(self._bare, view)

    def scenario_rules(self) -> Mapping[str, str]:
        return briefing.pages(self._words)

    def hand(self, view: BattleView) -> str:
        return hand.in_words(view)

    def draw(
        self,
        view: BattleView,
        events: Sequence[Event] = (),
        caption: str = "",
        focus: str | None = None,
    ) -> Picture:
        return battlefield.draw(view, events, caption or self.when(view), focus)

    def close_up(self, view: BattleView, events: Sequence[Event]) -> Picture | None:
        return battlefield.close_up(view, events, self.when(view))

    def draw_hand(self, view: BattleView) -> Picture | None:
        return battlefield.draw_hand(view, view.seat, hand.cards_of(view)) if view.seat else None

    def draw_draft(
        self, before: BattleView, after: BattleView, focus: str | None
    ) -> Picture | None:
        guide = draft_picture.guide(before, after, focus)
        return battlefield.draw_draft(after, guide) if guide else self.draw_hand(after)

    def tracks(self, view: BattleView) -> Sequence[Track]:
        seats = view.scenario.armies
        blocks = {
            s: sum(unit.blocks for unit in view.units.values() if unit.seat == s) for s in seats
        }
        return [
            Track(name, self._bare.side(seat), battlefield.side_colour(view, seat), values[seat])
            for name, values in [("Banners", view.banners), ("Blocks on the field", blocks)]
            for seat in seats
        ]
