"""A player's typed moves: `/do`, the shortcuts and `/undo`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from bot.store.records import Chair, Origin
from bot.table.core import seats, turns
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller, Sitting
from bot.table.menus import Suggestion
from bot.table.messages import Message
from bot.table.play import danger, panel, panel_message, receipts, revisions
from bot.table.play.drafts import Draft, read_line
from bot.table.wording import lines, plain
from rules.core import Action, Refusal, SegmentEnded
from rules.core.names import fold

CONFIRM = "confirm"
NOT_PLAYED = "✋ **Nothing has been played yet.** Check your draft first."

Move = Callable[[Sitting, Chair], Message | str]
"""It gives a receipt if it plays, and else a note for the panel."""


def commit(sitting: Sitting, chair: Chair, actions: Sequence[str], origin: Origin) -> None:
    """Play a plan as far as it goes, and note whether it can be taken back."""
    base, logged = sitting.table.head, len(sitting.changes.entries)
    chair.plan, chair.planned_by = list(actions), origin
    chair.drop_draft()
    events = sitting.run_on()
    steps = [entry.step for entry in sitting.changes.entries[logged:]]
    final = any(event.reveals or isinstance(event, SegmentEnded) for event in events) or any(
        step.rolls or step.result or step.seat not in {None, chair.seat} for step in steps
    )
    if steps and not final and origin == Origin.PLAYER:
        steps[-1].undo = chair.seat, base


def play(sitting: Sitting, caller: Caller, chair: Chair, draft: Draft) -> Message:
    """Commit the caller's own draft."""
    table = sitting.table
    turns.attend_in_person(table, seats.enrol(table, caller.user, caller.name), sitting.now)
    chair.acted = table.head
    commit(sitting, chair, draft.actions, Origin.PLAYER)
    return replace(receipts.played(sitting, caller), reopens=True)


async def do(referee: Referee, caller: Caller, line: str) -> Message:
    """Commit the caller's draft, with the typed actions added to it."""
    return await answer(referee, caller, partial(_do, caller, line))


def with_typed(line: str, sitting: Sitting, chair: Chair) -> tuple[Draft, bool]:
    """The draft with a `/do` line, and whether the line simply follows on from it."""
    texts = read_line(line)
    if fold(texts[-1]) == CONFIRM:
        texts.pop()
    draft, follows_on = revisions.with_line(sitting, chair, texts)
    if not draft.actions:
        raise Refusal("There is no draft to confirm. Name an action, or tap Play.")
    return draft, follows_on


def _do(caller: Caller, line: str, sitting: Sitting, chair: Chair) -> Message | str:
    draft, follows_on = with_typed(line, sitting, chair)
    if follows_on:
        return play(sitting, caller, chair, draft)
    old = Draft(sitting, chair.seat, chair.draft).actions
    return hold(sitting, chair, draft, revisions.describe(old, draft.actions), NOT_PLAYED)


async def shortcut(
    referee: Referee, caller: Caller, name: str, options: Mapping[str, str]
) -> Message:
    return await answer(referee, caller, partial(_shortcut, caller, name, options))


def spell_out(
    name: str, options: Mapping[str, str], sitting: Sitting, chair: Chair
) -> tuple[Draft, bool, list[str]]:
    """A shortcut's draft, whether it asks to be played, and notes on what it changed or guessed."""
    system = sitting.system
    own = [shortcut.name for shortcut in system.shortcuts]
    if name not in own:
        raise Refusal(f"/{name} is for another game. Here, use /{', /'.join(own)} or /do.")
    old = Draft(sitting, chair.seat, chair.draft).actions
    typed = {key: text for key, value in options.items() if (text := value.strip())}
    expansion = system.expand(sitting.view(chair.seat), name, typed, [*map(Action.of, old)])
    draft = Draft(sitting, chair.seat)
    draft.add(expansion.actions, expansion.rest)
    notes = [f"✏️ {plain(guess)}" for guess in expansion.guesses]
    if not revisions.follows_on(old, draft.actions):
        notes.insert(0, revisions.describe(old, draft.actions))
    return draft, expansion.commits, notes


def _shortcut(
    caller: Caller, name: str, options: Mapping[str, str], sitting: Sitting, chair: Chair
) -> Message | str:
    old = Draft(sitting, chair.seat, chair.draft).actions
    draft, commits, notes = spell_out(name, options, sitting, chair)
    if not commits:
        return hold(sitting, chair, draft, *notes)
    # He has seen the warning for a draft that is already stored.
    if notes or (draft.actions != old and danger.after(sitting, chair.seat, draft.actions)):
        return hold(sitting, chair, draft, *notes, NOT_PLAYED)
    return play(sitting, caller, chair, draft)


async def answer(referee: Referee, caller: Caller, move: Move) -> Message:
    """Have the caller's move made. If it stays a draft, show its panel under the move's note."""
    async with referee.sitting(caller) as sitting:
        chair = seats.mover(sitting.table, caller)
        outcome = await referee.work_out(sitting.table, partial(move, sitting, chair))
    if isinstance(outcome, Message):
        return outcome
    return await show_panel(referee, sitting, caller, chair, outcome)


async def show_panel(
    referee: Referee, sitting: Sitting, caller: Caller, chair: Chair, note: str = ""
) -> Message:
    if caller.on_page:
        return Message(note)
    built = await referee.work_out(sitting.table, partial(panel.build, sitting, chair, note))
    return await panel_message.show(referee, caller, built)


def hold(sitting: Sitting, chair: Chair, draft: Draft, *notes: str) -> str:
    """Store a draft without playing it."""
    chair.draft = Draft(sitting, chair.seat, chair.draft).taps
    revisions.keep(chair, draft.actions)
    sitting.table.revision += 1
    return lines(*notes)


async def undo(referee: Referee, caller: Caller, stamp: str | None = None) -> Message:
    """Take back the caller's last change to a draft, or else his last committed move."""
    async with referee.sitting(caller) as sitting:
        table = sitting.table
        panel.require_fresh(table, stamp or panel.stamp_of(table))
        seats.require_unpaused(table)
        chair = seats.own_chair(table, caller)
        if revisions.step_back(chair):
            table.revision += 1
        else:
            await _take_back(referee, sitting, caller)
            text = "↩️ Taken back. It is your move again."
            return replace(receipts.with_next_taps(sitting, caller, text), reopens=True)
    return await show_panel(referee, sitting, caller, chair, "↩️ Your draft is one step back.")


async def _take_back(referee: Referee, sitting: Sitting, caller: Caller) -> None:
    table, last = sitting.table, sitting.head.step
    if last.undo is None or table.chair(last.undo[0]).user != caller.user:
        raise Refusal(
            "There is nothing of yours to undo: a roll, a reveal, the end of a segment or another"
            " side's action closes a move. Ask with /game takeback, or the GM can /gm rewind."
        )
    if table.rated and table.turn and table.turn.user != caller.user:
        raise Refusal("The move has passed on, and this game is rated. Ask with /game takeback.")
    seat, number = last.undo
    target = await referee.store.games.entry(table.id, number)
    sitting.drop_plans()
    sitting.untell(number)
    sitting.notice(f"↩️ **{plain(table.chair(seat).name)}** takes back a move.")
    sitting.stand_at(target)
    sitting.repeat(Origin.UNDO, seat=seat, undo=target.step.undo)
    turns.hand_over(table, seat, sitting.now, new_segment=False)


def completions(sitting: Sitting, chair: Chair, typed: str) -> Iterable[Suggestion]:
    """The ways in which a `/do` line can go on."""
    before, texts = finished_part(typed)
    draft, _ = revisions.with_line(sitting, chair, texts)
    offers = [Suggestion.of(before + CONFIRM, "play your draft")] if draft.actions else []
    return chain(offers, next_actions(sitting, draft, before))


def finished_part(typed: str) -> tuple[str, list[str]]:
    """A line up to its last semicolon: tidied, and as separate actions."""
    done = typed.rpartition(";")[0]
    texts = read_line(done) if done.strip("; ") else []
    return "".join(f"{text}; " for text in texts), texts


def next_actions(sitting: Sitting, draft: Draft, before: str) -> Iterable[Suggestion]:
    """Labels are slow to write, so each is left until it is wanted."""
    if draft.decision is None or draft.hidden:
        return []
    view, label = draft.view(), sitting.system.label
    return (
        Suggestion.of(f"{before}{action}", label(view, action)) for action in draft.decision.actions
    )
