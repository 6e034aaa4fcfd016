"""`/gm roll`: new faces for a public roll, and everything that follows from them."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.store.records import Entry, LoggedRoll, Proposal, Step
from bot.table.core import history, settings
from bot.table.core.dice import all_faces, read_faces, spell
from bot.table.core.likeness import same_events
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller, Sitting
from bot.table.gm import reversals
from bot.table.gm.proposals import propose
from bot.table.gm.record import (
    announce,
    carry_on,
    gm_look,
    reopen,
    require_reopenable,
    show_map,
    warning,
)
from bot.table.gm.replay import KeptDice, Replay, Replayed, run_again
from bot.table.gm.retelling import Retelling, stories
from bot.table.messages import Message
from bot.table.wording import clip, counted, leading_number, lines, plain
from rules.core import Change, DiceNeeded, Faces, NoDice, Refusal, Roll, Throw
from rules.core.names import Names, fold, listing, quoted

_LONGEST_PREVIEW = 1000
_BY_THE_ORDERS = (
    "That is if the players' standing orders answer as they did. They are private, so a preview"
    " never reads them; **Confirm** obeys them, with new dice if they call for any."
)


@dataclass(frozen=True, slots=True)
class Disputed:
    """A roll in force, with what it takes to play on from just before it."""

    roll: LoggedRoll
    lead: list[Step]
    """The steps of its game turn that came before its own."""
    tail: list[Step]
    """Its own step, and all that have followed."""
    face_names: Sequence[str]
    outcomes: dict[str, Faces]
    """For each outcome that it could have had, the faces nearest to those that it did have."""


class _Examiner(KeptDice):
    """Reads every outcome of one throw, while the position is still that of the roll."""

    def __init__(self, step: Step, roll: LoggedRoll) -> None:
        super().__init__(step.rolls, NoDice())
        self._disputed = roll
        self.face_names: Sequence[str] = ()
        self.outcomes: dict[str, Faces] = {}

    def roll(self, throw: Throw) -> Roll:
        roll = super().roll(throw)
        if roll.number == self._disputed.number:
            self.face_names = throw.face_names
            for faces in sorted(all_faces(throw), key=lambda f: _distance(f, roll.faces)):
                if throw.read:
                    self.outcomes.setdefault(throw.read(faces), faces)
        return roll


def _distance(faces: Faces, others: Faces) -> int:
    return sum(abs(face - other) for face, other in zip(faces, others, strict=True))


async def examine(referee: Referee, caller: Caller, text: str) -> Disputed:
    """Find a roll by its number, and check that today's rules still give its step as logged."""
    sitting = await gm_look(referee, caller)
    table = sitting.table
    await require_reopenable(referee, table)
    number = leading_number(fold(text).removeprefix("roll"))
    steps = await history.line(referee, table.id, table.head)
    found = [
        (index, roll)
        for index, step in enumerate(steps)
        for roll in step.rolls
        if roll.number == number and not roll.secret
    ]
    if not found:
        raise Refusal(
            f"{quoted(text)} is not the number of a public roll that still stands. Pick one from"
            " the list, or copy the number after 🎲 in a post."
        )
    index, roll = found[0]
    step = steps[index]
    entries = await referee.store.games.entries(table.id, [step.parent, step.number])
    examiner = _Examiner(step, roll)
    sitting.stand_at(entries[step.parent])
    try:
        await referee.work_out(table, lambda: run_again(sitting, step, examiner))
        reproduced = same_events(sitting.game, entries[step.number].events, sitting.head.events)
    except (DiceNeeded, Refusal):
        reproduced = False
    if not reproduced:
        raise Refusal(
            f"Roll #{roll.number} cannot be overruled: the rules have been corrected since, and"
            f" its faces no longer give what was posted. Give the faces with /gm next instead,"
            f" and then /gm rewind to step {step.parent}."
        )
    lead = [earlier for earlier in steps[:index] if earlier.number > step.turn_after]
    return Disputed(roll, lead, steps[index:], examiner.face_names, examiner.outcomes)


async def _entries(referee: Referee, sitting: Sitting, steps: Sequence[Step]) -> dict[int, Entry]:
    numbers = [steps[0].parent, *history.numbers(steps)]
    return await history.read_entries(referee, sitting.table.id, numbers)


def _new_faces(disputed: Disputed, faces: str | None, outcome: str | None) -> Faces:
    roll = disputed.roll
    if faces and not outcome:
        new = read_faces(faces, roll.sides, disputed.face_names)
        if len(new) != len(roll.faces):
            raise Refusal(f"Roll #{roll.number} needs {counted(len(roll.faces), 'face')}.")
    elif outcome and not faces:
        if not disputed.outcomes:
            raise Refusal(f"Roll #{roll.number} has no outcome of its own. Give faces instead.")
        names = Names("outcome", {name: [name] for name in disputed.outcomes})
        part = re.compile(rf"(?<!\d){re.escape(fold(outcome))}(?!\d)")
        within = [name for name in disputed.outcomes if part.search(fold(name))]
        name = names.exactly(outcome) or (within[0] if len(within) == 1 else names.find(outcome))
        new = disputed.outcomes[name]
    else:
        raise Refusal("Give either new faces, such as “3 5”, or an outcome from the list.")
    if new == roll.faces:
        raise Refusal(f"Roll #{roll.number} already came out that way.")
    return new


def _change(disputed: Disputed, faces: Faces, outcome: str) -> Change:
    roll = disputed.roll
    before, after = (
        spell(faces, disputed.face_names) + (f" ({outcome})" if outcome else "")
        for faces, outcome in ((roll.faces, roll.outcome), (faces, outcome))
    )
    return Change(f"Roll #{roll.number}, {roll.label}", before, after)


def _outcome(sitting: Sitting, number: int) -> str:
    rolls = (roll for entry in sitting.changes.entries for roll in entry.step.rolls)
    return next((roll.outcome for roll in rolls if roll.number == number), "")


async def preview(
    referee: Referee, caller: Caller, roll: str, faces: str | None, outcome: str | None, reason: str
) -> Message:
    """Show the GM what an overruling would do. It draws no die and saves none of it."""
    sitting = await gm_look(referee, caller)
    head = sitting.table.head
    disputed = await examine(referee, caller, roll)
    new = _new_faces(disputed, faces, outcome)
    number = disputed.roll.number
    replay = Replay(sitting, await _entries(referee, sitting, disputed.tail), disputed.tail)
    replayed = await referee.work_through(sitting.table, lambda: replay.preview(number, new))
    named = next((name for name, given in disputed.outcomes.items() if given == new), "")
    change = _change(disputed, new, _outcome(sitting, number) or named)
    last = sitting.head.step
    heading = f"**{plain(change.what)}**: {plain(change.before)} → **{plain(change.after)}**"
    proposal = Proposal(kind="roll", head=head, target=number, faces=new, reason=reason)
    proposal.follows = lines(
        clip(_consequences(sitting, replayed), _LONGEST_PREVIEW),
        _BY_THE_ORDERS if replayed.assumed else "",
        "" if replayed.unknown else reversals.of_house_rules(sitting, last.house_rules),
        "The game would then be over."
        if last.result and not replayed.unknown
        else await warning(referee, sitting, _lost(disputed, replayed)),
    )
    return await propose(referee, caller, proposal, heading)


def _lost(disputed: Disputed, replayed: Replayed) -> list[Step]:
    """Every step of the moves that were set aside."""
    first = next((step.number for step in replayed.set_aside), math.inf)
    return [step for step in disputed.tail if step.number >= first]


def _consequences(sitting: Sitting, replayed: Replayed) -> str:
    lost = listing(
        (
            f"step {step.number} ({history.headline(sitting.table, step)})"
            for step in replayed.set_aside
        ),
        most=6,
    )
    if replayed.unknown:
        later = (
            f" Later moves stand while they stay legal; at worst these go: {lost}." if lost else ""
        )
        return plain(f"It leads to {replayed.unknown}, which a preview never looks at.{later}")
    kept = f"{counted(replayed.kept, 'later action')} would be played again, with the same dice."
    return plain(f"{kept} Set aside: {lost or 'nothing'}.")


async def carry_out(referee: Referee, sitting: Sitting, caller: Caller, proposal: Proposal) -> None:
    table, head, thrown = sitting.table, sitting.table.head, sitting.table.rolls
    disputed = await examine(referee, caller, str(proposal.target))
    lead, tail = disputed.lead, disputed.tail
    old = await _entries(referee, sitting, [*lead, *tail])
    ends = {last for _, last in await stories(referee, sitting)}
    resealed = reopen(sitting, referee.seed)
    replayed = await referee.work_through(
        table, lambda: Replay(sitting, old, tail).carry_out(proposal.target, proposal.faces)
    )
    retelling = Retelling(sitting, old, lead, tail)
    retold = await referee.work_through(table, lambda: retelling.posts(ends))
    lost, house_rules = _lost(disputed, replayed), sitting.head.step.house_rules
    remark = lines(
        f"{counted(replayed.kept, 'later action')} played again with the same dice."
        if replayed.kept
        else "",
        f"{counted(len(replayed.set_aside), 'later action')} set aside, from"
        f" {plain(replayed.set_aside[0].moment)}."
        if replayed.set_aside
        else "",
        f"It called for {counted(table.rolls - thrown, 'new roll')}."
        if table.rolls > thrown
        else "",
        reversals.of_rulings(lost, []),
        reversals.of_house_rules(sitting, house_rules),
        resealed or await warning(referee, sitting, lost),
    )
    settings.restore_house_rules(table, house_rules)
    change = _change(disputed, proposal.faces, _outcome(sitting, proposal.target))
    notice = announce(sitting, caller, change, proposal.reason, remark, caveat=proposal.follows)
    notice.between = head, table.head
    for post in retold:
        sitting.post(post)
    show_map(sitting)
    carry_on(sitting)
