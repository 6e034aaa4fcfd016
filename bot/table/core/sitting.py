"""One game, opened for one request: its steps are taken here and saved together, or not at all."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bot.store.games import Changes
from bot.store.records import (
    Chair,
    Entry,
    LoggedRoll,
    Notice,
    Origin,
    Post,
    Result,
    Status,
    Step,
    Table,
    Warrant,
)
from bot.table.core import codec, cutting, scoring, settings, turns, usual_orders
from bot.table.core.dice import TableDice, logged
from bot.table.library import System
from bot.table.messages import Button
from rules.core import Action, Decision, Dice, Event, Game, Orders, Roll, SegmentEnded, Throw
from rules.core.selfplay import plan_survives

NOTICES_KEPT = 20


@dataclass(frozen=True, slots=True)
class Caller:
    """Who is asking, and where."""

    user: int
    name: str
    server: int
    """0 if he is on none."""
    channel: int
    manages_server: bool = False
    unfit: str = ""
    """Why his channel could not hold a game, and the cure."""
    pins: bool = False
    """A message can be kept pinned there."""
    shares: bool = False
    """The answer will be public, so it must hold nothing of his own."""
    game: int | None = None
    """The game that he named, or whose control he tapped, if not simply the channel's."""
    on_page: bool = False
    """He is on that game's board page, which shows his panel by itself."""
    at_terminal: bool = False
    """A message to him may be of any length."""
    warrant: Warrant = Warrant.OFFICE
    """Any other lets him do one thing as a GM would, though he may be none."""


class Recorder:
    """Notes each roll of some dice, for the log."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.rolls: list[LoggedRoll] = []

    def roll(self, throw: Throw) -> Roll:
        roll = self._dice.roll(throw)
        self.rolls.append(logged(throw, roll))
        return roll


class Sitting:
    """The rules are loaded only when first needed, so a broken game can still be rewound."""

    head: Entry
    """The latest entry, once the game has started."""

    def __init__(self, table: Table, system: Callable[[], System], now: float) -> None:
        self.table = table
        self.now = now
        self.changes = Changes()
        self.wants_prompt = False
        self._system = system

    @cached_property
    def system(self) -> System:
        return self._system()

    @property
    def game(self) -> Game[Any, Any]:
        return self.system.game

    @cached_property
    def state(self) -> Any:
        return self.game.load(self.head.state)

    def view(self, seat: str | None = None) -> Any:
        """What a seat may know. In the lobby, that is the opening position."""
        if not self.table.head:
            return self.game.view(self.game.start(settings.house_rules(self.table)), None)
        return self.game.view(self.state, seat)

    def decision(self) -> Decision | None:
        return self.game.decision(self.state) if self.table.status == Status.PLAYING else None

    @property
    def moved_on(self) -> bool:
        """Whether this sitting has played something that cannot be taken back."""
        return any(entry.step.rolls or entry.step.closes for entry in self.changes.entries)

    def orders(self, chair: Chair, present: bool = False) -> Orders:
        """The standing orders in force for a seat: its own, and else the usual ones."""
        usual = {
            order.key: usual_orders.choice(self.table, chair, order, present)
            for order in self.game.standing_orders
        }
        return usual | chair.orders

    # Taking steps

    def stand_at(self, entry: Entry) -> None:
        """Make an earlier entry the parent of the next step."""
        self.head = entry
        self.__dict__.pop("state", None)

    def append(self, entry: Entry) -> Entry:
        self.table.head = entry.step.number
        self.head = entry
        self.changes.entries.append(entry)
        return entry

    def repeat(self, origin: Origin, **details: Any) -> Entry:
        """Log a step that leaves the head's state as it is, without touching the rules."""
        last = self.head.step
        details = {"moment": last.moment, "result": last.result} | details
        step = self._next_step(origin, details)
        return self.append(Entry(step=step, events=b"[]", state=self.head.state))

    def log(self, origin: Origin, events: Sequence[Event] = (), **details: Any) -> Entry:
        """Log a step that has just changed the state."""
        if verdict := self.game.verdict(self.state):
            details["result"] = Result(winners=verdict.winners, condition=verdict.condition)
        if events and isinstance(end := events[-1], SegmentEnded):
            details["closes"] = "turn" if end.closes_turn else None if end.idle else "segment"
        details["spectacle"] = any(isinstance(event, self.system.spectacles) for event in events)
        details["moment"] = self.system.when(self.game.view(self.state, None))
        step = self._next_step(origin, details)
        return self.append(
            Entry(step=step, events=codec.encode(events), state=self.game.dump(self.state))
        )

    def advance(
        self, decision: Decision | None, action: Action | None, origin: Origin, dice: Dice
    ) -> list[Event]:
        recorder = Recorder(dice)
        events = self.game.advance(self.state, action, recorder)
        details = decision and {
            "seat": decision.seat,
            "decision": decision.kind,
            "action": str(action),
            "order": decision.order,
            "private": decision.secret or decision.silent,
        }
        self.log(origin, events, rolls=recorder.rolls, **(details or {}))
        return events

    def run_on(self) -> list[Event]:
        """Play every step that needs nobody, then wait for whoever is needed. A pause holds it."""
        happened: list[Event] = []
        waiting = None
        present = self._being_asked()
        # A question stays with its player, but only a move made in person keeps him here for more.
        stays = (
            present if present and present.plan and present.planned_by == Origin.PLAYER else None
        )
        if self.table.paused and (decision := self.decision()):
            waiting = decision.seat
        while self.table.status == Status.PLAYING and not self.table.paused:
            action, cause = None, Origin.RULES
            if decision := self.decision():
                action, cause = self._answer(decision, present)
                if action is None:
                    waiting = decision.seat
                    break
            events = self.advance(decision, action, cause, TableDice(self.table))
            happened += events
            present = stays
            for chair in self.table.chairs:
                chair.drop_draft()
                if chair.plan and not plan_survives(self.game, events, chair.seat):
                    chair.plan = []
            self.tell()
        new_segment = any(isinstance(event, SegmentEnded) for event in happened)
        turns.hand_over(self.table, waiting, self.now, new_segment)
        if self.table.status == Status.PLAYING and usual_orders.unannounced(self.table):
            self.table.orders_told = True
            self.notice(usual_orders.announcement(self.table, self.game.standing_orders))
        return happened

    def _being_asked(self) -> Chair | None:
        """The seat that the game waits for, or that a rewind has just come back to."""
        asked = self.decision() if self.head.step.origin == Origin.REWIND else self.table.turn
        return self.table.chair(asked.seat) if asked else None

    def _answer(self, decision: Decision, present: Chair | None) -> tuple[Action | None, Origin]:
        chair = self.table.chair(decision.seat)
        planned = Action.of(chair.plan[0]) if chair.plan and not decision.silent else None
        if planned in decision.actions:
            del chair.plan[0]
            return planned, Origin.FORCED if decision.forced else chair.planned_by
        if decision.forced:
            return decision.actions[0], Origin.FORCED
        if ordered := self.follow_orders(decision, chair is present):
            return ordered, Origin.ORDERS
        chair.plan = []
        return None, Origin.PLAYER

    def follow_orders(self, decision: Decision, present: bool = False) -> Action | None:
        """What a seat's orders answer. In his own turn, one who is present has only his own."""
        if decision.order is None and not decision.silent:
            return None
        chair = self.table.chair(decision.seat)
        orders = self.orders(chair, present and not self.game.interrupts(self.state))
        return self.game.follow_orders(self.state, orders)

    def drop_plans(self) -> None:
        """Forget what players had prepared for a position that no longer stands."""
        for chair in self.table.chairs:
            chair.drop_draft()
            chair.plan, chair.stand_in = [], False

    def _next_step(self, origin: Origin, details: dict[str, Any]) -> Step:
        number = self.table.head + 1
        inherited: dict[str, Any] = {"parent": 0}
        if number > 1:
            last = self.head.step
            inherited = {
                "parent": last.number,
                "segment_after": last.number if last.closes else last.segment_after,
                "turn_after": last.number if last.closes == "turn" else last.turn_after,
                "house_rules": last.house_rules,
                "dealt_under": last.dealt_under,
            }
        return Step(number=number, at=self.now, origin=origin, **(inherited | details))

    # Telling the channel

    def tell(self, with_map: bool = False) -> None:
        """Add the head step to the story."""
        step = self.head.step
        self.table.untold.append(step.number)
        if with_map:
            self.flush()
            self.changes.posts[-1].with_map = True
        if step.result:
            self.conclude()
        elif step.closes == "turn":
            self.post(Post(kind="summary", steps=[step.number]))

    def untell(self, after: int) -> None:
        """Leave out of the story a move that is taken back before it was posted."""
        self.table.untold = [number for number in self.table.untold if number <= after]

    def flush(self, until: int | None = None) -> None:
        """Queue the story so far, or as far as a step. Which steps share a post is settled here."""
        due = [number for number in self.table.untold if until is None or number <= until]
        self.table.untold = self.table.untold[len(due) :]
        fresh = {entry.step.number: entry.step for entry in self.changes.entries}
        posts = cutting.posts([fresh[number] for number in due if number in fresh])
        first, *rest = [[step.number for step in post] for post in posts] or [[]]
        # Whatever an earlier sitting left untold began the first of these segments.
        first = [number for number in due if number not in fresh] + first
        self.changes.posts += [Post(kind="story", steps=steps) for steps in (first, *rest) if steps]

    def post(self, post: Post) -> None:
        self.flush()
        self.changes.posts.append(post)

    def notice(
        self, text: str, pings: Sequence[int] = (), why: str = "", buttons: Sequence[Button] = ()
    ) -> None:
        """Tell the channel something. Once the game has begun, its page tells it too."""
        stored = [(button.label, button.control, button.style) for button in buttons]
        self.post(Post(kind="notice", text=text, pings=list(pings), why=why, buttons=stored))
        if step := self.table.head:
            kept = self.table.notices
            number = kept[-1].number + 1 if kept else 1
            kept.append(Notice(number=number, step=step, text=text, buttons=stored))
            del kept[:-NOTICES_KEPT]

    def conclude(self) -> None:
        """End the game at the head step, and give up its secrets."""
        table = self.table
        table.status, table.turn, table.paused, table.fixed_faces = Status.OVER, None, False, []
        table.ended = self.now
        assert self.head.step.result
        self.changes.scores = scoring.scores(table, self.head.step.result)
        self.drop_plans()
        for secret in table.secrets:
            secret.revealed = True
        self.post(Post(kind="verdict", steps=[table.head], secrets=len(table.secrets)))
        self.post(Post(kind="finale", steps=[table.head]))

    def close(self, prompt_tells: bool) -> None:
        """Queue what is left to tell, with the prompt last. An unfinished segment may wait."""
        table = self.table
        if table.status == Status.LOBBY and self.wants_prompt:
            table.stirred = self.now
        waits = turns.computer_to_move(table) or (prompt_tells and table.turn and not table.paused)
        if table.untold:
            head = self.head.step
            ended = head.number if head.closes else head.segment_after
            urgent = any(e.step.spectacle and e.step.number > ended for e in self.changes.entries)
            self.flush(ended if waits and not urgent else None)
        if self.changes.posts or self.changes.entries or self.wants_prompt:
            self.changes.posts.append(Post(kind="prompt"))
            self.table.prompt_queued = True
