"""What every game's vocabulary has: an author's own words, and chances."""

from collections.abc import Callable
from fractions import Fraction
from typing import Generic, TypeVar

from bot.table.wording import counted, one_line, plain

Scenario = TypeVar("Scenario")


class Vocabulary(Generic[Scenario]):
    """A scenario's names, made safe as Markdown, or left bare for labels."""

    def __init__(self, scenario: Scenario, *, markdown: bool = True) -> None:
        self.scenario = scenario
        self.safe: Callable[[str], str] = plain if markdown else one_line


def paragraphs(prose: str) -> list[str]:
    """An author's paragraphs, each as a line of Markdown."""
    return [plain(part) for part in prose.split("\n\n") if part.strip()]


def and_more(count: int, noun: str) -> str:
    """Small print for what a list leaves out, if anything."""
    return f"-# And {counted(count, noun)}." if count > 0 else ""


def percent(chance: Fraction) -> str:
    """Never rounded to a certainty."""
    if 0 < chance < 1:
        return f"{min(max(round(chance * 100), 1), 99)}%"
    return f"{int(chance) * 100}%"


def about(chance: float) -> str:
    """For an estimate: to the nearest 5%, except near the ends."""
    rough = round(chance * 20) / 20
    return f"about {percent(Fraction(rough if 0 < rough < 1 else chance))}"


def at_least(chance: Fraction) -> str:
    """Never rounded up, and empty if that leaves nothing to say."""
    return f"at least {int(chance * 100)}%" if chance * 100 >= 1 else ""


def exactly(chance: Fraction) -> str:
    """With the fraction, if it is short enough to mean something: "83% (5/6)"."""
    return f"{percent(chance)} ({chance})" if 1 < chance.denominator < 1000 else percent(chance)
