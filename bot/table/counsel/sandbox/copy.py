"""A sandbox laid out like a game, so that drafts, menus and panels work on it unchanged."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from bot.store.records import Chair, Entry, Origin, Result, Status, Step, Table, Turn
from bot.table.core import settings
from bot.table.core.dice import spell
from bot.table.core.sandboxes import Sandbox, Stop
from bot.table.core.sitting import Sitting
from bot.table.library import System
from bot.table.menus import NO_WAY_BACK
from bot.table.play import panel
from bot.table.play.drafts import Draft
from bot.table.play.panel import BACK, CONFIRM, Offer, OfferList, Panel
from bot.table.wording import counted, dotted, lines, plain, sentences, tenths
from rules.core import Action, Refusal, Verdict
from rules.core.names import capital

COMPUTER, DICE, THROW, ADOPT = "computer", "dice", "throw", "adopt"
WHOLE_MAP, ANEW, LEAVE = "whole", "anew", "leave"
OUTCOME = "o"
"""With a number, the token of one way for a roll to go."""
_READY = "-# **Try it** plays it here alone, and **Back** takes back even a roll."


class Copy:
    def __init__(
        self, real: Table, system: System, sandbox: Sandbox, stop: Stop | None = None
    ) -> None:
        """Of the real game it is given only the table, which holds no position."""
        self.real, self.system, self.sandbox = real, system, sandbox
        self.stop = stop or sandbox.stop

    def at(self, stop: Stop) -> "Copy":
        return Copy(self.real, self.system, self.sandbox, stop)

    @cached_property
    def sitting(self) -> Sitting:
        """It is never saved. Its table has no people, orders or dice."""
        table = Table(
            **self.real.model_dump(include={"id", "server", "scenario", "scenario_id", "title"}),
            key="",
            channel=0,
            status=Status.PLAYING,
            chairs=[Chair(seat=chair.seat, name=chair.name) for chair in self.real.chairs],
            secrets=[],
            head=1,
            revision=self.sandbox.version,
        )
        sitting = Sitting(table, lambda: self.system, 0)
        step = Step(number=1, parent=0, at=0, origin=Origin.RULES, moment="")
        sitting.head = Entry(step=step, events=b"[]", state=self.stop.state)
        if verdict := sitting.game.verdict(sitting.state):
            table.status = Status.OVER
            step.result = Result(winners=verdict.winners, condition=verdict.condition)
        elif not self.stop.wanted and (asked := sitting.decision()):
            table.turn = Turn(seat=asked.seat, user=None, step=1, since=0)
            table.chair(asked.seat).draft = [list(tap) for tap in self.stop.draft]
        return sitting

    @property
    def stamp(self) -> str:
        return panel.stamp_of(self.sitting.table)

    @property
    def chair(self) -> Chair | None:
        """The side that is asked."""
        table = self.sitting.table
        return table.chair(table.turn.seat) if table.turn else None

    def mover(self) -> Chair:
        if chair := self.chair:
            return chair
        if self.stop.wanted:
            raise Refusal("A roll comes first. Throw it, or give its faces.")
        raise Refusal("The game is over in this sandbox. Go back, or start again.")

    def draft(self) -> Draft:
        return Draft(self.sitting, self.mover().seat, self.stop.draft)

    def view(self) -> object:
        """As drafted, for the side that is asked."""
        return self.draft().view() if self.chair else self.sitting.view()

    @property
    def verdict(self) -> Verdict | None:
        return self.system.game.verdict(self.sitting.state)

    @property
    def computer_may_move(self) -> bool:
        return settings.chosen(self.real, settings.HINTS) == "on"

    @property
    def line(self) -> Sequence[Action]:
        """What could become its owner's draft. There is none unless the game waits for him."""
        real, sandbox, stop = self.real, self.sandbox, self.stop
        waits_for = real.turn and (real.turn.seat, real.turn.user, real.head)
        if real.paused or waits_for != (sandbox.seat, sandbox.user, sandbox.step):
            return ()
        goes_on = not stop.parted and self.chair and self.chair.seat == sandbox.seat
        return [*stop.line, *(Action.of(text) for tap in stop.draft for text in tap if goes_on)]

    def caution(self) -> str:
        """How it differs from the game, in plain text."""
        return sentences(
            "Nothing here is posted, or changes the game.",
            "The cards that you cannot see in the game are made up." if self._has_cards else "",
        )

    def price(self) -> str:
        """In plain text, what making its line his draft would add to the record."""
        seat, real = self.sandbox.seat, self.real
        counts = (
            seat and self.stop.advised and self.line and real.chair(seat).hinted_at != real.head
        )
        return "The computer chose your move, so as a draft it counts as a hint." if counts else ""

    def lag(self) -> str:
        """In plain text, that it is not of the game as it stands, if so."""
        real, sandbox = self.real, self.sandbox
        if sandbox.step == real.head:
            return ""
        return sentences(
            "This sandbox is out of date." if sandbox.head != real.head else "",
            f"It began at step {sandbox.step}, and the game is at {real.head}.",
            "Nothing in it can be your draft." if sandbox.seat and real.turn else "",
            "“Start again” copies the game as it stands.",
        )

    @cached_property
    def _has_cards(self) -> bool:
        return self.system.hand(self.sitting.view(self.real.chairs[0].seat)) is not None

    def made_up(self) -> str:
        """Plain text to go beside the cards of the side that is asked, unless all are real."""
        chair, sandbox = self.chair, self.sandbox
        if not (chair and self._has_cards):
            return ""
        if chair.seat != sandbox.seat or not sandbox.step:
            return "This side's cards are made up, and tell nothing of its real hand."
        drawn = chair.seat in self.stop.dealt
        return "Any card that you drew in the sandbox is made up." if drawn else ""

    def made_up_choices(self) -> str:
        """The same, but only while what it is asked, or has drafted, turns on its cards."""
        asked = [self.sitting.decision(), self.draft().decision] if self.chair else []
        return self.made_up() if any(each and each.secret for each in asked) else ""

    def hand(self) -> str | None:
        """Of the side that is asked."""
        chair = self.chair
        return self.system.hand(self.sitting.view(chair.seat), in_sandbox=True) if chair else None

    def tools(self) -> list[Offer]:
        """What can be done besides moving, with the most wanted first."""
        sandbox, chair = self.sandbox, self.chair
        thinks = chair and not self.stop.draft and self.computer_may_move
        tools = {
            BACK: "Back" if sandbox.stops[1:] else "",
            COMPUTER: "Computer moves" if thinks else "",
            ADOPT: "Make it my draft" if self.line else "",
            DICE: "Let the dice fall" if sandbox.chooses else "Choose the dice",
            ANEW: "Start again",
        }
        return [Offer(token, label) for token, label in tools.items() if label]

    def panel(self) -> Panel | None:
        """For the side that is asked, or the roll that is due. None once the game is over."""
        if self.chair is None:
            return self._roll_panel() if self.stop.wanted else None
        built = panel.build(self.sitting, self.chair)
        ready = any(offer.token == CONFIRM for offer in built.steering)
        return replace(
            built,
            # In Discord, a command that a warning offers would be played in the game.
            warning=built.warning.replace("`/do ", "`/sandbox action:"),
            preview=built.preview.removesuffix(NO_WAY_BACK).rstrip(),
            question=_READY if ready else panel.menu_for(self.sitting, self.draft()).text,
            steering=[Offer(CONFIRM, "Try it")] if ready else [],
            habits=[],
        )

    def _roll_panel(self) -> Panel:
        wanted, view = self.stop.wanted, self.sitting.view()
        assert wanted
        thrown = counted(wanted.dice, "die", "dice")
        return Panel(
            table=self.sitting.table,
            seat="",
            note="",
            warning="",
            preview=lines(*self._rolled_so_far()),
            glimpse="",
            question=f"🎲 **{plain(wanted.label)}** ({thrown}). Throw, or choose how it goes.",
            lists=[OfferList("Choose how it goes…", list(self._outcomes()))],
            buttons=[Offer(THROW, "Throw")],
            steering=[],
            habits=[],
            before=view,
            view=view,
            trails=(),
        )

    def _rolled_so_far(self) -> Iterator[str]:
        for roll in self.stop.made:
            if not roll.secret:
                faces = spell(roll.faces, () if roll.lot else self.system.game.face_names)
                yield "-# " + plain(dotted(f"{roll.label}: {faces}", roll.outcome))

    def _outcomes(self) -> Iterator[Offer]:
        wanted = self.stop.wanted
        assert wanted
        for number, (faces, outcome, chance) in enumerate(wanted.ways):
            label, detail = spell(faces, wanted.face_names), outcome
            if outcome and faces[1:]:
                label, detail = detail, label
            in_all = sum((way.chance for way in wanted.ways if way.outcome == outcome), Fraction())
            shared = f"{tenths(in_all)} in all" if outcome and in_all > chance else ""
            label = dotted(capital(label), tenths(chance))
            yield Offer(f"{OUTCOME}{number}", label, dotted(detail, shared))
