"""What is stored, apart from an engine's own state and events. Times are Unix seconds.

These models are the save format: a new field needs a default, and anything else a migration.
"""

from enum import StrEnum
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field


class Record(BaseModel):
    # A validation error must not carry a dice secret or a hand into the log.
    model_config = ConfigDict(
        hide_input_in_errors=True, validate_by_name=True, serialize_by_alias=True
    )


class Profile(Record):
    """How one person wants to be called, in all his games."""

    zone: str = "UTC"
    quiet: tuple[int, int] | None = None
    """From and until, in minutes after his midnight."""
    away_until: float = 0
    remind_hours: int = 24
    by_dm: bool = False


class Proposal(Record):
    """An act that has been described to someone, and waits for his tap."""

    number: int = 0
    kind: Literal["roll", "rewind", "act", "seat", "end", "resign"]
    head: int
    target: int = 0
    """The roll to overrule, or the step to go back to."""
    faces: tuple[int, ...] = ()
    reason: str
    seat: str | None = None
    """The side that moves, changes hands, wins or resigns."""
    line: str | None = None
    """What the GM plays for it; None to let the computer choose."""
    player: int | None = None
    """The place in `Table.members` of whoever takes the side."""
    computer: str | None = None
    at: float = 0
    stamp: str = ""
    """How the table stood, for an act that may outlast the computer's moves."""
    follows: str = ""
    """What the preview of a rewind or an overrule said, for anyone who must agree to it."""


class Motion(Record):
    """What one person has asked of the others. People are places in `Table.members`."""

    kind: str
    asks: str
    """Such as "to call the game a draw". It goes on the record, so it names nobody."""
    proposal: Proposal | None = None
    terms: dict[str, str] = Field(default_factory=dict)
    lasts: bool = False
    """The asker's own moves leave it open."""
    number: int = 0
    by: int = 0
    asked: list[int] = Field(default_factory=list)
    agreed: list[int] = Field(default_factory=list)
    stamp: str = ""
    """How the table stood. It lapses when that changes."""


class Warrant(StrEnum):
    """By what right a ruling was made."""

    OFFICE = "office"
    AGREEMENT = "agreement"
    DECLINED = "declined"
    """It only records that a motion was turned down."""
    STALL = "stall"


class Clock(Record):
    """A person's turn clock for his latest move. It outlasts an undo, a rewind or a new seat."""

    allowed: float
    used: float = 0
    hours: Profile
    """The hours by which it runs, which later changes can only lengthen."""
    told: bool = False
    """He knows that the move is his."""
    warned: bool = False
    shown: float | None = None
    """The deadline on the latest prompt."""
    run_out: bool = False
    lenient: bool = False
    """A ruling handed it back nearly spent, so running out only tells the GM."""
    renews: bool = False
    """Play has gone on, so his next move gets a new one."""


class LinkKind(StrEnum):
    UNOPENED = "unopened"
    """It stands for its member, and can be opened once."""
    OPENED = "opened"
    """What the browser that opened one was given in exchange."""
    SPECTATOR = "spectator"


class Link(Record):
    """A way in to a game's board page. The secret itself is never stored."""

    kind: LinkKind
    digest: str = Field(repr=False)
    expires: float


class Member(Record):
    """Someone with a part in a game. The log refers to him only by his place in the list."""

    user: int | None
    name: str
    gm: bool = False
    watching: bool = False
    held_ping: str = ""
    """Why he is owed a ping once his quiet hours end."""
    proposal: Proposal | None = None
    held: list[str] | None = None
    """The sides that he has given up since the start. The first release kept no list."""
    left_orders: dict[str, dict[str, str]] = Field(default_factory=dict)
    """The standing orders that he left at each side, in case he comes back to it."""
    former_names: list[str] = Field(default_factory=list)
    """What posts that are still unsent may call him."""
    clock: Clock | None = None
    told_of_trouble: bool = False
    """He has been sent a DM about the table's present trouble."""
    links: list[Link] = Field(default_factory=list)
    interested: bool = False
    """He began this rated game, or plays in its league, and so is never neutral."""
    accepted: str = ""
    """A digest of the terms on which he last took a side in the lobby, or tapped Start."""
    away_until: float = 0
    """As much of his days away as a rated game allows."""
    away_used: float = 0

    def drop_own_links(self) -> None:
        self.links = [link for link in self.links if link.kind == LinkKind.SPECTATOR]


class Origin(StrEnum):
    """What set a step going."""

    RULES = "rules"
    FORCED = "forced"
    ORDERS = "orders"
    PLAYER = "player"
    COMPUTER = "computer"
    CLOCK = "clock"
    GM = "gm"
    EDIT = "edit"
    AMENDMENT = "amendment"
    REDEAL = "redeal"
    UNDO = "undo"
    REWIND = "rewind"
    ENDING = "ending"

    @property
    def chosen(self) -> bool:
        return self in {Origin.PLAYER, Origin.COMPUTER, Origin.CLOCK, Origin.GM}


class Chair(Record):
    """A seat, whoever is in it, and what he has prepared in private."""

    seat: str
    name: str
    user: int | None = None
    computer: str | None = None
    orders: dict[str, str] = Field(default_factory=dict)
    draft: list[list[str]] = Field(default_factory=list)
    """The actions of each tap, so that Back takes off one tap."""
    replaced: list[tuple[int, list[list[str]]]] = Field(default_factory=list)
    """Drafts that gave way to another, each after the number of taps that the other began with."""
    plan: list[str] = Field(default_factory=list)
    """Committed actions that are waiting for dice or for another seat."""
    planned_by: Origin = Origin.PLAYER
    stand_in: bool = False
    """The computer is playing this segment for an absent player."""
    acted: int = 0
    """The step at which he last made a move himself."""
    taken_at: int = 0
    """The step at which it last changed hands."""
    invited: int | None = None
    """The place in `Table.members` of the person for whom the lobby keeps it."""
    hints: int = 0
    """How many hints its players have taken."""
    hinted_at: int = 0
    """The step of the last of them. To ask again there is not another."""
    entrant: int | None = None
    """In a rated game, the place in `Table.members` of whoever began on this side."""

    def drop_draft(self) -> None:
        self.draft, self.replaced = [], []

    @property
    def empty(self) -> bool:
        return self.user is None and self.computer is None


class Secret(Record):
    """The key behind every roll from `first_roll` up to the next secret's."""

    first_roll: int
    key: str = Field(repr=False)
    revealed: bool = False


class Turn(Record):
    """The wait for one seat: its pings and its clock."""

    seat: str
    user: int | None
    step: int
    since: float
    calls: int = 0
    """How often he has been pinged for this move."""
    call_at: float | None = None
    """When he was last pinged, or else when the move fell to him."""
    snoozed_until: float = 0
    clock_left: float | None = None
    """Only as the first release stored it. It is now in `Member.clock`."""
    clock_from: float | None = None
    """Since when the clock has run uncharged; None while the clock is stopped."""
    called_in: int | None = None
    """The prompt that last pinged him."""
    excused_until: float = 0
    """The last moment at which a pause or a shut channel kept him from moving."""
    stalled: bool = False
    """He has had a fair time, and the others may go on without him."""
    vacant: bool = False
    """They have asked for a substitute."""


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    OVER = "over"


class Chore(Record):
    """Something to be done to a posted message, or to a thread. Play never waits for it."""

    kind: Literal["update", "pin", "delete", "disarm", "archive"]
    channel: int
    message: int = 0
    member: int = 0
    """The place in `Table.members` of the player whom a prompt to be disarmed had pinged."""


StoredButton = tuple[str, str, Literal["plain", "main", "go", "danger"]]
"""A button's label, control and style."""


class Notice(Record):
    """Something that the channel was told, which is neither a step nor an override."""

    number: int
    step: int
    text: str
    buttons: list[StoredButton] = []


class Table(Record):
    """One game, apart from its history. It stays the same size however long the game runs."""

    id: int
    key: str
    """Sets this game's message nonces apart from every other's."""
    server: int = Field(alias="guild")
    channel: int
    scenario: str
    """The digest of its own copy of the scenario file."""
    scenario_id: str
    title: str
    status: Status = Status.LOBBY
    ended: float | None = None
    stirred: float = 0
    """When someone last used its lobby."""
    own_thread: bool = False
    """Its channel is a thread that Keryx made for it."""
    leg: int = 0
    """Which of a match's two games it is, if it is either."""
    follows: int | None = None
    """The game that this is a rematch of."""
    chairs: list[Chair]
    members: list[Member] = Field(default_factory=list)
    settings: dict[str, str] = Field(default_factory=dict)
    secrets: list[Secret]
    rolls: int = 0
    """The dice counter, which never goes back."""
    fixed_faces: list[int] = Field(default_factory=list)
    head: int = 0
    """The latest step, whose state is the position."""
    revision: int = 0
    """Counts changes to drafts, so that a stale click is known for one."""
    proposals: int = 0
    motion: Motion | None = None
    overrides: int = 0
    exposures: int = 0
    """How often the hands have had to be dealt anew because a rival could know one."""
    paused: bool = False
    paused_at: float = 0
    orders_told: bool = False
    """Its players know today's usual standing orders. The first release had others."""
    turn: Turn | None = None
    untold: list[int] = Field(default_factory=list)
    """Steps whose post is waiting for their segment to end. Until then the prompt tells them."""
    notices: list[Notice] = Field(default_factory=list)
    """The latest few, for the board page's story."""
    prompt_queued: bool = False
    prompt_message: int | None = None
    may_pin: bool = False
    pinned_message: int | None = None
    pinned_text: str = ""
    chores: list[Chore] = Field(default_factory=list)
    trouble: str = ""
    """Why the channel takes no posts, and how to mend it."""
    faulted_at: int | None = None
    """The step at which the GM was last told of a rules error."""
    orphaned: float | None = None
    """When the bot was removed from the game's server."""
    wake_at: float | None = None
    league: int | None = None

    def chair(self, seat: str) -> Chair:
        return next(chair for chair in self.chairs if chair.seat == seat)

    def chairs_of(self, user: int) -> list[Chair]:
        return [chair for chair in self.chairs if chair.user == user]

    def member(self, user: int) -> Member | None:
        return next((member for member in self.members if member.user == user), None)

    @property
    def players(self) -> list[int]:
        return list(dict.fromkeys(chair.user for chair in self.chairs if chair.user is not None))

    @property
    def rated(self) -> bool:
        """It has begun as a rated game."""
        return self.chairs[0].entrant is not None

    @property
    def gms(self) -> list[int]:
        return [member.user for member in self.members if member.gm and member.user is not None]


class LoggedRoll(Record):
    number: int
    kind: str
    subject: str
    label: str
    sides: int
    faces: tuple[int, ...]
    seat: str | None = None
    outcome: str = ""
    lot: bool = False
    secret: bool = False
    by_gm: bool = False
    by_chance: tuple[int, ...] = ()
    """The dice, from 0, that the GM left alone in a roll of which he set only some."""


class Result(Record):
    winners: tuple[str, ...]
    condition: str


class Step(Record):
    """One entry in the log. The steps in force are the head and its chain of parents."""

    number: int
    parent: int
    at: float
    origin: Origin
    moment: str
    seat: str | None = None
    decision: str = ""
    action: str = ""
    order: str | None = None
    """The standing order that could have settled the decision."""
    private: bool = False
    """The action is not shown while the game runs."""
    edit: tuple[str, str, str, bool] | None = None
    rolls: list[LoggedRoll] = Field(default_factory=list)
    closes: Literal["segment", "turn"] | None = None
    spectacle: bool = False
    """Something happened in it that has a post of its own."""
    segment_after: int = 0
    """The step that closed the segment before this one's."""
    turn_after: int = 0
    """The step that closed the game turn before this one's."""
    house_rules: dict[str, str] = Field(default_factory=dict)
    dealt_under: int = 0
    """How often the hands had been exposed, by a verdict or to a rival, when these were dealt."""
    undo: tuple[str, int] | None = None
    """The seat that may undo this step, and the step that it would go back to."""
    told_as: int | None = None
    """The step under which the channel saw it, if it was replayed with the same outcome."""
    briefed_as: int | None = None
    """The step under which the channel saw the brief of the turn that this replayed one closes."""
    result: Result | None = None


class Entry(Record):
    """A step with its events and the state after it, as JSON."""

    step: Step
    events: bytes
    state: bytes = Field(repr=False)


class Override(Record):
    """Something that a GM did, for the public record."""

    number: int
    step: int
    at: float
    gm: int
    """His place in `Table.members`."""
    playing: bool
    what: str
    before: str
    after: str
    reason: str
    people: tuple[list[int], list[int]] = ([], [])
    """Members whose names stand for `before` and `after`, so that a name is stored only once."""
    warrant: Warrant = Warrant.OFFICE


class Post(Record):
    """Something that the channel is owed. Pictures and narration are made when it is sent."""

    kind: Literal["notice", "story", "map", "summary", "verdict", "finale", "prompt"]
    text: str = ""
    steps: list[int] = Field(default_factory=list)
    with_map: bool = False
    """A story that ends in a GM's edit is followed by the whole map."""
    pings: list[int] = Field(default_factory=list)
    why: str = ""
    """What the pings are about, for anyone whose ping has to wait."""
    buttons: list[StoredButton] = []
    voids: list[int] = Field(default_factory=list)
    """Steps whose posts no longer stand."""
    secrets: int = 0
    """How many of the game's secrets a verdict reveals. A rewind may have added one since."""
    between: tuple[int, int] | None = None
    """The head before and after an overrule or a rewind, to say which posts stand."""


class Listing(Record):
    """What the picker knows of a scenario without loading its file."""

    id: str
    title: str
    sides: int
    minutes: int | None = None
    difficulty: str | None = None
    wins: dict[str, int] = Field({})
    """Games in 100, by the side's name."""
