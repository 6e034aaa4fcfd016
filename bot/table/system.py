"""What the table needs, beyond the rules, to run one kind of game for people."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from bot.table.advice import Advice, Gamble
from bot.table.menus import Expansion, Mark, Menu, Shortcut, Suggestion
from renders.chart import Track
from renders.palette import Colour
from renders.picture import Picture
from rules.core import Action, Decision, Event, Game, Verdict
from rules.core.names import Names

View = TypeVar("View")
PRIMER = "How to play"


@dataclass(frozen=True, slots=True)
class Passage(Generic[View]):
    """A stretch of play: its events, between the public views on either side."""

    before: View
    events: Sequence[Event]
    after: View
    players: Mapping[str, str] = field(default_factory=dict)
    """By seat, who made its choices in it, as Markdown."""


@dataclass(frozen=True, slots=True)
class Part:
    """A segment's story, or a spectacle's, in Markdown for the table to lay out.

    Each public roll is in `mattered` or `routine`, once, with its number and faces.
    """

    turn: str
    segment: str
    headline: str = ""
    """What mattered most, in a few words with no emphasis. A routine segment has none."""
    weight: int = 0
    """The weightiest headline opens the post."""
    mattered: Sequence[str] = ()
    """Lines that an outsider understands, even without the headline."""
    routine: Sequence[str] = ()
    """Lines of small print."""
    working: Sequence[str] = ()
    """Lines that the channel can do without, such as a route that its map shows."""
    spectacle: str = ""
    """Parts of the same spectacle share a post, and share it with nothing else."""
    subject: Event | None = None
    """What a spectacle's picture shows, and so what the picture before it must not give away."""


class Layout(NamedTuple):
    """The size of the whole map, and where each place is on it, in its pixels."""

    width: int
    height: int
    centres: Mapping[str, tuple[int, int]]
    radius: float
    hexes: bool = False
    """A place is a hex with a corner at the top, and not a circle."""


@dataclass(frozen=True, slots=True)
class Sketch(Generic[View]):
    """What a private picture must show: the position as drafted, and all that its panel names."""

    view: View
    trails: Sequence[Sequence[str]] = ()
    marks: Sequence[Mark] = ()
    """The choices in sight."""
    text: str = ""
    """Every word in sight."""


class GameSystem(ABC, Generic[View]):
    """The words, menus and pictures of one scenario.

    It is given views and never the real state, so it cannot leak what its reader may not see.
    Text is Markdown of any length, with a scenario's own words passed through `plain`.
    Bad input raises a `Refusal`. Pictures are drawn in worker threads, several at once.
    """

    key: ClassVar[str]
    """The `system` that a scenario file names."""
    shortcuts: ClassVar[Sequence[Shortcut]]
    manual: ClassVar[str]
    """The rules: a `## ` heading for each topic, and a `- **ID**` item for each rule."""
    spectacles: ClassVar[tuple[type[Event], ...]] = ()
    """The events that are posted at once, even in the middle of a player's turn."""

    game: Game[Any, View]
    id: str
    title: str
    """Plain text, not yet escaped."""
    places: Names[str]

    @abstractmethod
    def __init__(self, scenario: str) -> None:
        """Load the text of a scenario file, or raise `ScenarioError`."""

    # Telling the story

    @abstractmethod
    def briefing(self) -> str:
        """For the lobby: the history, and each side's goal. Under 1,300 characters as a rule."""

    @abstractmethod
    def primer(self) -> str:
        """For the start and for `/help`: how to play, and what a sensible first move is."""

    @abstractmethod
    def narrate(self, passage: Passage[View]) -> Sequence[Part]:
        """A segment or a piece of one, naming any idle ones before it, and then its spectacles.

        A segment that ends always has a part, so that it has somewhere to put its picture.
        """

    turns_to_a_whole_map = 1
    """How often the turn in brief has one, when every segment has had its own map."""

    @abstractmethod
    def take_stock(self, passage: Passage[View]) -> str:
        """At the end of a game turn: who is ahead and why, and what the turn changed."""

    @abstractmethod
    def summarise(self, passage: Passage[View], seats: Sequence[str] = ()) -> str:
        """A few lines on a passage of any length. What bears on the reader's `seats` is first."""

    @abstractmethod
    def verdict(self, view: View, verdict: Verdict) -> str:
        """Who won and why, or how near each side came, and a short epilogue."""

    # Asking for a move

    @abstractmethod
    def prompt(self, view: View) -> str:
        """What is being asked of whom, from the public view, in a line or two."""

    @abstractmethod
    def label(self, view: View, action: Action) -> str:
        """A legal action in a few plain words, for autocomplete."""

    @abstractmethod
    def receipt(self, view: View, action: Action) -> str:
        """What a standing order did at `view`, in plain text that names the unit or place."""

    @abstractmethod
    def menu(self, view: View, decision: Decision) -> Menu:
        """The panel for the pending decision. Every legal outcome can be reached through it."""

    @abstractmethod
    def preview(self, view: View, actions: Sequence[Action]) -> str:
        """A draft that starts at `view`, with its cost, its risks and their odds."""

    @abstractmethod
    def trails(self, view: View, actions: Sequence[Action]) -> Sequence[Sequence[str]]:
        """The places that each march, move or attack of such a draft would pass through."""

    @abstractmethod
    def danger(self, view: View, seat: str, actions: Sequence[Action]) -> str:
        """What would probably cost a seat dearly after its draft, and what could prevent it.

        Each line starts with ⚠️. It is empty unless the danger is real.
        """

    @abstractmethod
    def expand(
        self, view: View, shortcut: str, options: Mapping[str, str], drafted: Sequence[Action] = ()
    ) -> Expansion:
        """What a shortcut makes of a draft that starts at `view`. It ignores no option."""

    @abstractmethod
    def suggest(
        self,
        view: View,
        shortcut: str,
        option: str,
        options: Mapping[str, str],
        drafted: Sequence[Action] = (),
    ) -> Sequence[Suggestion]:
        """Values for one option of a shortcut, best first. The caller filters and trims them."""

    # Looking

    @abstractmethod
    def when(self, view: View) -> str:
        """The moment, in plain text: "Turn 2 · Sieges"."""

    @abstractmethod
    def standing(self, view: View) -> str:
        """The score, in a line for each side."""

    @abstractmethod
    def status(self, view: View) -> str:
        """The tracks, and each part of each victory condition with its present value."""

    @abstractmethod
    def describe(self, view: View) -> str:
        """The map as text, for a screen reader."""

    @abstractmethod
    def inspect(self, view: View, subject: str) -> str:
        """All that the view knows of a place, a leader or a piece."""

    @abstractmethod
    def topics(self, view: View, subject: str) -> Sequence[str]:
        """The manual's topics that bear on what can be inspected: five at most."""

    @abstractmethod
    def subjects(self, view: View) -> Sequence[Suggestion]:
        """What can be inspected."""

    @abstractmethod
    def odds(self, view: View, question: str) -> str:
        """Exact chances with every modifier named. An empty question asks what matters now."""

    @abstractmethod
    def odds_questions(self, view: View) -> Sequence[Suggestion]:
        """Questions worth asking."""

    @abstractmethod
    def scenario_rules(self) -> Mapping[str, str]:
        """Pages for `/rules` that come from the scenario file, by title: its goals and tables."""

    def effect_of(self, house_rule: str) -> str:
        """What a house rule does in this scenario, if the meanings of its choices do not say."""
        return ""

    def unused_topics(self) -> Collection[str]:
        """The manual's pages that are about other scenarios."""
        return ()

    @cached_property
    def pages(self) -> Mapping[str, str]:
        """The primer and those pages. They are slow to write, so ask off the event loop."""
        return {PRIMER: self.primer(), **self.scenario_rules()}

    def hand(self, view: View, in_sandbox: bool = False) -> str | None:
        """A seat's cards with what each could order now, if this game has any."""
        return None

    # Counsel

    @abstractmethod
    def advise(self, view: View, actions: Sequence[Action]) -> Advice:
        """A good move that starts at `view`, as a teacher would put it."""

    @abstractmethod
    def threats(self, view: View, seat: str) -> str:
        """The worst that the enemy could do to a seat next, however slight, in a line or two."""

    @abstractmethod
    def gambles(self, before: View, events: Sequence[Event]) -> Iterable[Gamble]:
        """The rolls of one step that a side hoped for something from."""

    # Pictures

    @abstractmethod
    def draw(
        self, view: View, events: Sequence[Event] = (), caption: str = "", focus: str | None = None
    ) -> Picture:
        """The map with `events` marked on it; zoomed in if `focus` is one of `places`."""

    @abstractmethod
    def draw_part(self, passage: Passage[View], part: Part) -> Picture:
        """A part's own picture, to be read on a phone. `passage` is all of its segment so far."""

    @abstractmethod
    def warm_up(self, view: View) -> None:
        """Prepare what a scenario's pictures share, so that its first is as quick as the rest."""

    @abstractmethod
    def layout(self, view: View) -> Layout:
        """Where things are on the whole map. It is the same all through a game."""

    @abstractmethod
    def scene(self, view: View, events: Sequence[Event]) -> Sequence[str]:
        """The places where `events` happened, those of the fighting first."""

    @abstractmethod
    def colour(self, view: View, seat: str, /) -> Colour:
        """The colour that a side has on the map."""

    def draw_hand(self, view: View) -> Picture | None:
        """A private picture of a seat's cards."""
        return None

    def draw_draft(self, sketch: Sketch[View]) -> Picture | None:
        """A private picture of a draft, with its choices numbered as the panel lists them."""
        return None

    @abstractmethod
    def tally(self, view: View) -> tuple[str, Mapping[str, int]]:
        """What decides a match in which each player won a game, and how much each side has."""

    @abstractmethod
    def tracks(self, view: View) -> Sequence[Track]:
        """The figures to chart at the end, always in the same order."""
