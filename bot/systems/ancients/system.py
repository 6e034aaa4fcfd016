"""A battle, as the table sees it."""

from collections.abc import Collection, Mapping, Sequence
from importlib.resources import files

from bot.systems.ancients import (
    borrowed_rules,
    briefing,
    danger,
    goals,
    hand,
    inspection,
    narration,
    preview,
    receipts,
    suggestions,
)
from bot.systems.ancients.counsel import hints, luck, threats
from bot.systems.ancients.menus import draft_picture, labels, panel, prompts
from bot.systems.ancients.odds import questions
from bot.systems.ancients.reports import status, summary
from bot.systems.ancients.shortcuts import SHORTCUTS, expand
from bot.table.system import GameSystem, Layout, Part, Passage
from renders import battlefield
from renders.battlefield.marks import marks_of
from renders.picture import Picture
from rules.ancients import Ancients, BattleView
from rules.ancients.model.hexes import HEXES
from rules.core import Event
from rules.core.names import Names
from scenarios import ancients


class AncientsSystem(GameSystem[BattleView]):
    key = "ancients"
    shortcuts = SHORTCUTS
    manual = files(__package__).joinpath("manual.md").read_text(encoding="utf-8")

    places = Names(
        "hex",
        {at: [at, f"{at[0]} {at[1:]}", f"{at[0]}0{at[1:]}", at[1:] + at[0]] for at in HEXES},
    )

    narrate = staticmethod(narration.narrate)
    when = staticmethod(narration.moment)
    take_stock = staticmethod(summary.take_stock)
    turns_to_a_whole_map = 4
    summarise = staticmethod(summary.summarise)
    verdict = staticmethod(goals.announce)
    prompt = staticmethod(prompts.prompt)
    label = staticmethod(labels.label)
    menu = staticmethod(panel.menu)
    receipt = staticmethod(receipts.receipt)
    trails = staticmethod(preview.trails)
    preview = staticmethod(preview.preview)
    draw_draft = staticmethod(draft_picture.draw)
    danger = staticmethod(danger.warning)
    expand = staticmethod(expand)
    suggest = staticmethod(suggestions.suggest)
    standing = staticmethod(status.standing)
    tally = staticmethod(status.tally)
    tracks = staticmethod(status.tracks)
    status = staticmethod(status.status)
    describe = staticmethod(inspection.describe)
    inspect = staticmethod(inspection.inspect)
    topics = staticmethod(inspection.topics)
    subjects = staticmethod(inspection.subjects)
    odds = staticmethod(questions.answer)
    odds_questions = staticmethod(questions.questions)
    advise = staticmethod(hints.advise)
    threats = staticmethod(threats.threats)
    gambles = staticmethod(luck.gambles)
    hand = staticmethod(hand.in_words)
    colour = staticmethod(battlefield.side_colour)
    warm_up = staticmethod(battlefield.warm_up)

    def __init__(self, scenario: str) -> None:
        self._scenario = ancients.load(scenario)
        self.game = Ancients(self._scenario)
        self.id, self.title = self._scenario.id, self._scenario.title

    def briefing(self) -> str:
        return briefing.briefing(self._scenario)

    def primer(self) -> str:
        return briefing.primer(self._scenario)

    def scenario_rules(self) -> Mapping[str, str]:
        return briefing.scenario_pages(self._scenario)

    def unused_topics(self) -> Collection[str]:
        return borrowed_rules.unused(self._scenario)

    def draw(
        self,
        view: BattleView,
        events: Sequence[Event] = (),
        caption: str = "",
        focus: str | None = None,
    ) -> Picture:
        if focus:
            return battlefield.draw_around(view, focus, caption or self.when(view))
        return battlefield.draw_map(view, events, caption or self.when(view))

    def draw_part(self, passage: Passage[BattleView], part: Part) -> Picture:
        return battlefield.draw_segment(passage.after, passage.events, self.when(passage.after))

    def scene(self, view: BattleView, events: Sequence[Event]) -> list[str]:
        marks = marks_of(events)
        struck = [target for *_, target in reversed(marks.blows)]
        return list(dict.fromkeys([*marks.graves, *struck, *sorted(marks.hexes)]))

    def layout(self, view: BattleView) -> Layout:
        size, radius, centres = battlefield.hex_map()
        return Layout(*size, centres, radius, hexes=True)

    def draw_hand(self, view: BattleView) -> Picture | None:
        return battlefield.draw_hand(view, view.seat, hand.cards_of(view)) if view.seat else None
