"""What the templates are given. `Markup` is safe HTML, and any other text is plain."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from bot.table.messages import Button, Row, Select
from bot.table.play.panel import Offer, OfferList
from renders.chart import Track


class Side(NamedTuple):
    seat: str
    name: str
    colour: str
    player: str = ""
    to_move: bool = False
    computer: bool = False


class Game(NamedTuple):
    """What anyone may know of how a game stands."""

    title: str
    system: str
    when: str
    sides: Sequence[Side]
    prompt: Markup
    notice: Markup
    over: bool
    verdict: Markup
    standing: Markup
    status: Markup
    tracks: Sequence[Track]
    briefing: Markup
    primer: Markup


class Area(NamedTuple):
    """Where a place is on the map's picture: a polygon if it has `points`, and else a circle."""

    place: str
    name: str
    x: int
    y: int
    radius: int
    points: str


class Board(NamedTuple):
    picture: str
    width: int
    height: int
    alt: str
    areas: Sequence[Area]
    action: Sequence[str]
    """The places of the latest post."""


class OrderChoice(NamedTuple):
    value: str
    meaning: str
    chosen: bool
    line: str
    """The command that chooses it."""


class Order(NamedTuple):
    title: str
    usual: bool
    choices: Sequence[OrderChoice]


class You(NamedTuple):
    name: str = ""
    spectator: bool = True
    gm: bool = False
    side: Side | None = None
    newcomer: bool = False
    hints: bool = False
    hand: Markup | None = None
    hand_picture: str | None = None
    orders: Sequence[Order] = ()
    request: Markup | None = None
    """What another has asked him to agree to."""
    replies: Sequence[Row] = ()


class Panel(NamedTuple):
    control: str
    warning: Markup
    preview: Markup
    glimpse: Markup
    question: Markup
    lists: Sequence[OfferList]
    buttons: Sequence[Offer]
    steering: Sequence[Offer]
    habits: Sequence[Offer]
    trails: Sequence[Sequence[str]]


class File(NamedTuple):
    url: str
    name: str
    alt: str = ""


class Answer(NamedTuple):
    html: Markup
    refused: bool = False
    pictures: Sequence[File] = ()
    documents: Sequence[File] = ()
    rows: Sequence[Row] = ()
    see_also: Sequence[str] = ()
    goes_to: str = ""
    """The page to show instead: a sandbox's, or from there the game's."""

    @property
    def brief(self) -> bool:
        """It has no file, and no way on of its own to vie with those of the move."""
        leads_on = any(
            isinstance(row, Select) or any(button.style != "plain" for button in row)
            for row in self.rows
        )
        return not (self.pictures or self.documents or leads_on)


class Sandbox(NamedTuple):
    caution: str
    """How it differs from the game, until he has moved; then what a draft of it would cost."""
    lag: str
    made_up: str
    """What goes beside the hand."""
    made_up_choices: str
    """What goes beside the move."""
    control: str
    tools: Sequence[Offer]


class Live(NamedTuple):
    """All of a page that changes as the game goes on, but for its story."""

    version: str
    game: Game
    board: Board
    you: You = You()
    panel: Panel | None = None
    handover: Side | None = None
    """The side whose player is to come to a shared screen."""
    sandbox: Sandbox | None = None


class Roll(NamedTuple):
    number: int
    label: str
    faces: str
    outcome: str


class Post(NamedTuple):
    kind: str
    step: int
    moment: str
    picture: str
    """The whole map as it then was."""
    headline: Markup
    mattered: Markup
    routine: Markup = Markup()
    working: Markup = Markup()
    colour: str = ""
    places: Sequence[str] = ()
    weight: int = 0
    rolls: Sequence[Roll] = ()
    buttons: Sequence[Button] = ()
    id: str = ""


class Story(NamedTuple):
    after: str
    """The id of the post that these follow, or nothing if they are all."""
    posts: Sequence[Post]


class Scenario(NamedTuple):
    id: str
    title: str
    summary: str
    """How long, how hard and how even it is."""
    briefing: Markup
    sides: Sequence[Side]


class Kept(NamedTuple):
    url: str
    title: str
    when: str
    players: str
    over: bool
