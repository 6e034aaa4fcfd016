"""A part of the story in the making."""

from bot.table.system import Part
from bot.table.wording import dotted, sentences
from rules.core import Event


class Telling:
    """Sorts what there is to say by how much it mattered."""

    def __init__(self) -> None:
        self._headline, self.weight = "", 0
        self._mattered: list[str] = []
        self._routine: list[str] = []
        self._lessons: list[str] = []
        self._working: list[str] = []

    def lead(self, weight: int, headline: str) -> None:
        """Offer a headline. The first of the weightiest is kept."""
        if weight > self.weight:
            self._headline, self.weight = headline, weight

    def line(self, sentence: str) -> None:
        self._mattered.append(sentence)

    def say(self, sentence: str) -> None:
        """Add to the latest line of what mattered."""
        self._mattered[-1:] = [sentences(*self._mattered[-1:], sentence)]

    def aside(self, words: str) -> None:
        """Small print."""
        self._routine[-1:] = [dotted(*self._routine[-1:], words)]

    def explain(self, sentence: str) -> None:
        """Small print about a rule, for a reader who is new to the game. It comes last, once."""
        if sentence not in self._lessons:
            self._lessons.append(sentence)

    def note(self, sentence: str) -> None:
        """The working, for `/log`."""
        if sentence:
            self._working.append(sentence)

    def part(
        self, turn: int, segment: str, spectacle: str = "", subject: Event | None = None
    ) -> Part:
        said = tuple(self._mattered), (*self._routine, *self._lessons), tuple(self._working)
        return Part(f"Turn {turn}", segment, self._headline, self.weight, *said, spectacle, subject)


def credited(side: str, player: str | None) -> str:
    """A side in a headline: "Thebes (Ann)"."""
    return f"{side} ({player})" if player else side
