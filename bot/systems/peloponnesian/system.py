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
    suggestions,
)
from bot.systems.peloponnesian.counsel import hints, luck, threats
from bot.systems.peloponnesian.menus import draft_picture, labels, panel, prompts
from bot.systems.peloponnesian.odds import questions
from bot.systems.peloponnesian.reports import status, summary
from bot.systems.peloponnesian.shortcuts import SHORTCUTS, expand
from bot.systems.peloponnesian.words import Words
from bot.table.system import GameSystem, Layout, Part, Passage
from renders import greece
from renders.greece.news.gathering import gather_news
from renders.palette import Colour
from renders.picture import Picture
from rules.core import Event
from rules.peloponnesian import PeloponnesianWar, WarView
from rules.peloponnesian.model.events import RevoltRolled
from rules.peloponnesian.model.house_rules import BALANCE
from scenarios.peloponnesian import load


class PeloponnesianSystem(GameSystem[WarView]):
    key = "peloponnesian"
    shortcuts = SHORTCUTS
    manual = files(__package__).joinpath("manual.md").read_text(encoding="utf-8")
    spectacles = narration.SPECTACLES

    narrate = staticmethod(narration.narrate)
    when = staticmethod(narration.moment)
    take_stock = staticmethod(summary.take_stock)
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
    warm_up = staticmethod(greece.warm_up)

    def __init__(self, scenario: str) -> None:
        self._scenario = load(scenario)
        self.game = PeloponnesianWar(self._scenario)
        self.id, self.title = self._scenario.id, self._scenario.title
        self.places = self._scenario.board.names

    def briefing(self) -> str:
        return briefing.briefing(self._scenario)

    def primer(self) -> str:
        return briefing.primer(self.game.view(self.game.start(), None))

    def effect_of(self, house_rule: str) -> str:
        return goals.added_aims(Words(self._scenario)) if house_rule == BALANCE else ""

    def scenario_rules(self) -> Mapping[str, str]:
        return briefing.scenario_pages(self._scenario)

    def draw(
        self,
        view: WarView,
        events: Sequence[Event] = (),
        caption: str = "",
        focus: str | None = None,
    ) -> Picture:
        if focus:
            return greece.draw_around(view, focus, caption)
        return greece.draw_map(view, events, caption)

    def scene(self, view: WarView, events: Sequence[Event]) -> list[str]:
        news = gather_news(view, events)
        passed = {end for hop in news.hops for end in hop[:2]}
        return [*sorted(news.sites), *sorted(passed - news.sites)]

    def layout(self, view: WarView) -> Layout:
        size, radius, centres = greece.space_map(view)
        return Layout(*size, centres, radius)

    def colour(self, view: WarView, seat: str) -> Colour:
        """A seat of several powers has the colour of its first."""
        powers = (power.id for power in view.scenario.powers.values() if power.seat == seat)
        return greece.side_colour(view, next(powers))

    def draw_part(self, passage: Passage[WarView], part: Part) -> Picture:
        roll = part.subject if isinstance(part.subject, RevoltRolled) else None
        if roll and part.spectacle:
            return greece.draw_revolt(passage.events, passage.after, roll)
        return greece.draw_segment(passage.before, passage.events, passage.after, untold=roll)
