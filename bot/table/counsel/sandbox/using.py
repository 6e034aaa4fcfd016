"""What the owner of a sandbox can ask of it. A refusal leaves it as it was."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random

from bot.store.records import Chair, Entry
from bot.table.core import history, seats, settings
from bot.table.core.dice import fresh_key, read_faces, spell
from bot.table.core.referee import Referee
from bot.table.core.sandboxes import Sandbox, Stop, Wanted
from bot.table.core.sitting import Caller, Sitting
from bot.table.core.threads import Urgency
from bot.table.counsel.adopting import adopt, count_hint
from bot.table.counsel.sandbox import copy as tool
from bot.table.counsel.sandbox import playing, showing
from bot.table.counsel.sandbox.copy import Copy
from bot.table.menus import LABEL_MARK, Suggestion
from bot.table.messages import Message
from bot.table.play import moves, panel, panel_message, revisions, taps
from bot.table.play.drafts import Draft
from bot.table.wording import counted, dotted, lines, plain, tenths
from rules.core import Action, Faces, Refusal
from rules.core.names import fold, listing, quoted

Change = Callable[[Copy], tuple[Stop, str]]
"""It gives the next stop, and a note."""

_CLOSED = "That sandbox has been closed. /sandbox opens another."
_NOT_OFFERED = "That is not on offer, so nothing changed."
_NAME_LENGTH = 16


# Opening


async def command(
    referee: Referee, caller: Caller, action: str, dice: str, at: str | None
) -> Message:
    moving = bool(action or dice)
    sandbox = await (_imagine(referee, caller, at) if at else _own(referee, caller, moving))
    if moving:  # A new one is kept only if the move is taken, so a refusal leaves him the old.
        return await change(referee, caller, sandbox, partial(typed, action, dice))
    referee.sandboxes.keep(sandbox)
    return await showing.show(referee, caller, await copy_of(referee, caller, sandbox))


async def _own(referee: Referee, caller: Caller, moving: bool) -> Sandbox:
    """The one that he has, if it is of the present or his move goes on with it. Else a new one."""
    table = await referee.find(caller)
    sandbox = referee.sandboxes.find(table.id, caller.user)
    if sandbox and sandbox.step == table.head:
        return sandbox
    if sandbox and moving and (sandbox.version or sandbox.head == table.head):
        return sandbox
    return await _open(referee, caller)


async def _open(referee: Referee, caller: Caller) -> Sandbox:
    sandbox = await _imagine(referee, caller)
    referee.sandboxes.keep(sandbox)
    return sandbox


async def _imagine(referee: Referee, caller: Caller, at: str | None = None) -> Sandbox:
    sitting = await referee.look(caller)
    table = sitting.table
    chair = seats.own_chair(table, caller) if caller.user in table.players else None
    entry = sitting.head if table.head else None
    if at:
        seats.require_started(table)
        entry, _ = await history.look_up(referee, table, at)
    step = entry.step.number if entry else 0
    # He has no right to the cards that his side held before it was his.
    chair = chair if chair and (step == table.head or step > chair.taken_at) else None
    referee.sandboxes.opened += 1
    purpose = f"sandbox {referee.sandboxes.opened}"
    name = fresh_key(referee.seed, f"name of {purpose}")[:_NAME_LENGTH]
    random = Random(fresh_key(referee.seed, purpose))
    draft = chair.draft if chair and step == table.head else []
    seat = chair.seat if chair else None
    first = await referee.work_out(table, partial(_first_stop, sitting, entry, seat, random))
    stops = [replace(first, draft=draft[:taken]) for taken in range(len(draft) + 1)]
    return Sandbox(name, table.id, caller.user, seat, step, table.head, random, stops)


def _first_stop(sitting: Sitting, entry: Entry | None, seat: str | None, random: Random) -> Stop:
    """All that a sandbox ever learns of the position is this one view."""
    game = sitting.game
    real = game.load(entry.state) if entry else game.start(settings.house_rules(sitting.table))
    imagined = game.imagine(game.view(real, seat), random)
    return playing.run_on(sitting.system, Stop(game.dump(imagined)), random, chooses=False)


async def present(referee: Referee, caller: Caller, at: str | None = None) -> Copy:
    """For suggestions: the sandbox that a typed move would be played in, opened if need be."""
    sandbox = await (_imagine(referee, caller, at) if at else _own(referee, caller, moving=True))
    return await copy_of(referee, caller, sandbox)


async def find(referee: Referee, caller: Caller, name: str) -> Sandbox:
    if sandbox := referee.sandboxes.find((await referee.find(caller)).id, caller.user, name):
        return sandbox
    raise Refusal(_CLOSED)


async def copy_of(referee: Referee, caller: Caller, sandbox: Sandbox) -> Copy:
    sitting = await referee.look(caller)
    return Copy(sitting.table, sitting.system, sandbox)


# Moving


async def change(
    referee: Referee, caller: Caller, sandbox: Sandbox, work: Change, stamp: str | None = None
) -> Message:
    """Make one change, which Back takes back whole, with whatever the computer then plays."""
    async with sandbox.lock:
        copy = await _unchanged(referee, caller, sandbox, stamp)
        stop, note = await referee.work_out(copy.real, partial(_attempt, work, copy))
        while stop.stand_ins and (moved := await _stand_in(referee, copy.at(stop))):
            stop = moved
        if stop is not sandbox.stop:
            sandbox.go_to(stop)
        return await _changed(referee, caller, copy, note)


def _attempt(work: Change, copy: Copy) -> tuple[Stop, str]:
    try:
        return work(copy)
    except Refusal as refusal:
        # It may say which cards are held, or are not.
        if made_up := copy.made_up_choices():
            raise Refusal(str(refusal), made_up) from None
        raise


async def _unchanged(referee: Referee, caller: Caller, sandbox: Sandbox, stamp: str | None) -> Copy:
    copy = await copy_of(referee, caller, sandbox)
    if stamp is not None:
        panel.require_fresh(copy.sitting.table, stamp)
    return copy


async def _changed(referee: Referee, caller: Caller, copy: Copy, note: str = "") -> Message:
    sandbox = copy.sandbox
    sandbox.version += 1
    referee.sandboxes.keep(sandbox)
    return await showing.show(referee, caller, copy.at(sandbox.stop), note)


def _run_on(copy: Copy, stop: Stop, chosen: Faces | None = None, waits: bool = False) -> Stop:
    sandbox = copy.sandbox
    return playing.run_on(copy.system, stop, sandbox.random, waits or sandbox.chooses, chosen)


def _play(copy: Copy, stop: Stop, actions: Iterable[Action], waits: bool = False) -> Stop:
    seat = copy.mover().seat
    planned = playing.commit(stop, seat, list(actions), own=seat == copy.sandbox.seat)
    return _run_on(copy, planned, waits=waits)


def _try(copy: Copy, draft: Draft, waits: bool = False) -> Stop:
    return _play(copy, playing.afresh(copy.stop), map(Action.of, draft.actions), waits)


def _hold(copy: Copy, draft: Draft) -> Stop:
    return replace(playing.afresh(copy.stop), draft=draft.taps)


async def _stand_in(referee: Referee, copy: Copy) -> Stop | None:
    """One move of the computer's, if it has the side that is asked. It sees that side's view."""
    chair = copy.chair
    if not (chair and chair.seat in copy.stop.stand_ins and copy.computer_may_move):
        return None
    view, random = copy.sitting.view(chair.seat), Random(copy.sandbox.random.random())
    search = partial(copy.system.game.consider, view, random)
    courses = await referee.think(copy.real, search, Urgency.ASKED)
    moved = await referee.work_out(copy.real, partial(_play, copy, copy.stop, courses[0].plan))
    return replace(moved, advised=moved.advised or moved.line != copy.stop.line)


def typed(action: str, dice: str, copy: Copy) -> tuple[Stop, str]:
    """Actions, as for `/do`, and then the faces of the next roll. Either may be left out."""
    stop = copy.stop
    if action or (stop.draft and not stop.wanted):
        draft, follows_on = moves.with_typed(action or moves.CONFIRM, copy.sitting, copy.mover())
        if not follows_on:
            return _hold(copy, draft), _replaced(copy, draft)
        stop = _try(copy, draft, waits=bool(dice))
    if not dice:
        return stop, ""
    if (wanted := stop.wanted) is None:
        raise Refusal(
            "No roll comes next, so nothing changed. Tap “Choose the dice”, and the sandbox will"
            " stop at each one."
        )
    return _run_on(copy, stop, _read_roll(copy, wanted, dice)), ""


def _read_roll(copy: Copy, wanted: Wanted, text: str) -> Faces:
    """Its faces, the word “throw”, or an outcome that only one of its ways has."""
    if fold(text) == tool.THROW:
        return _thrown(copy, wanted)
    with suppress(Refusal):
        if len(faces := read_faces(text, wanted.sides, wanted.face_names)) == wanted.dice:
            return faces
    named = [way for way in wanted.ways if way.outcome and fold(way.outcome) == fold(text)]
    if len(named) == 1:
        return named[0].faces
    among = listing(wanted.face_names) or f"1 to {wanted.sides}"
    raise Refusal(
        f"A roll comes first, and {quoted(text)} does not settle it. {wanted.label} needs"
        f" {counted(wanted.dice, 'face')} from {among}. Or type “throw”."
    )


def _thrown(copy: Copy, wanted: Wanted) -> Faces:
    return tuple(copy.sandbox.random.randint(1, wanted.sides) for _ in range(wanted.dice))


def _replaced(copy: Copy, draft: Draft) -> str:
    changes = revisions.describe(copy.draft().actions, draft.actions).partition("\n")[2]
    return lines("✏️ **The move has changed**, and is not played yet.", changes)


def shortcut(name: str, options: Mapping[str, str], copy: Copy) -> tuple[Stop, str]:
    draft, commits, notes = moves.spell_out(name, options, copy.sitting, copy.mover())
    return (_try(copy, draft) if commits and not notes else _hold(copy, draft)), lines(*notes)


def completions(copy: Copy, line: str) -> Iterable[Suggestion]:
    offers = moves.completions(copy.sitting, copy.mover(), line)
    if not copy.made_up():
        return offers
    draft, _ = revisions.with_line(copy.sitting, copy.mover(), moves.finished_part(line)[1])
    if not (draft.decision and draft.decision.secret):
        return offers
    # A list of suggestions has no heading to say it in.
    mark = "hand partly made up" if copy.mover().seat == copy.sandbox.seat else "hand made up"
    return (Suggestion(_marked(label, mark), value) for label, value in offers)


def _marked(label: str, mark: str) -> str:
    """Before its detail, which a front may cut short."""
    name, _, detail = label.partition(LABEL_MARK)
    return dotted(name, mark, detail)


def faces(copy: Copy) -> list[Suggestion]:
    if (wanted := copy.stop.wanted) is None:
        return []
    return [
        Suggestion.of(spell(faces, wanted.face_names), dotted(outcome, tenths(chance)))
        for faces, outcome, chance in wanted.ways
    ]


# Tapping


async def press(referee: Referee, caller: Caller, control: str, values: Sequence[str]) -> Message:
    """A button or a select. One that is refused brings the sandbox as it stands."""
    name, stamp, token = [*control.split(":", 2), "", ""][:3]
    tokens = [value.partition("@")[0] for value in values] or [token]
    sandbox = await find(referee, caller, name)
    try:
        return await use(referee, caller, sandbox, tokens, stamp)
    except Refusal as refusal:
        if caller.on_page:
            raise
        copy = await copy_of(referee, caller, sandbox)
        return await showing.show(referee, caller, copy, f"❌ {plain(str(refusal))}")


async def use(
    referee: Referee,
    caller: Caller,
    sandbox: Sandbox,
    tokens: Sequence[str],
    stamp: str | None = None,
) -> Message:
    token = tokens[0]
    if token == tool.LEAVE:
        referee.sandboxes.drop(sandbox)
        return Message("You have left the sandbox. The game is as it was.")
    if token == tool.ADOPT:
        copy = await _unchanged(referee, caller, sandbox, stamp)
        return await moves.answer(referee, caller, partial(_adopt, copy))
    if token in (tool.WHOLE_MAP, showing.TOOLS) or panel_message.turns_a_page(token):
        copy = await _unchanged(referee, caller, sandbox, stamp)
        return await showing.show(referee, caller, copy, page=token)
    if token not in (panel.BACK, tool.ANEW):
        return await change(referee, caller, sandbox, partial(_tapped, tokens), stamp)
    async with sandbox.lock:
        copy = await _unchanged(referee, caller, sandbox, stamp)
        if token == tool.ANEW:
            fresh = await _imagine(referee, caller)
            sandbox.seat, sandbox.step, sandbox.head = fresh.seat, fresh.step, fresh.head
            sandbox.stops = fresh.stops[:1]
        elif sandbox.stops[1:]:
            sandbox.stops.pop()
        else:
            raise Refusal("The sandbox goes no further back.")
        return await _changed(referee, caller, copy)


def _tapped(tokens: Sequence[str], copy: Copy) -> tuple[Stop, str]:
    stop, sandbox = copy.stop, copy.sandbox
    match tokens:
        case [tool.DICE]:
            sandbox.chooses = not sandbox.chooses
            if sandbox.chooses:
                return stop, "🎲 The sandbox will stop at each roll, for you to throw or choose."
            return (_run_on(copy, stop) if stop.wanted else stop), ""
        case [token] if stop.wanted:
            return _run_on(copy, stop, _faces(copy, token)), ""
        case [tool.COMPUTER]:
            if not copy.computer_may_move:
                raise Refusal("Hints are off at this table, so the computer does not move here.")
            standing_in = stop.stand_ins | {copy.mover().seat}
            return replace(playing.afresh(stop), draft=(), stand_ins=standing_in), ""
    draft = copy.draft()
    ready = list(tokens) == [panel.CONFIRM] and draft.decision is None
    if ready or taps.choose(panel.menu_for(copy.sitting, draft), draft, tokens):
        return _try(copy, draft), ""
    return _hold(copy, draft), ""


def _faces(copy: Copy, token: str) -> Faces:
    wanted = copy.stop.wanted
    assert wanted
    if token == tool.THROW:
        return _thrown(copy, wanted)
    for number, way in enumerate(wanted.ways):
        if token == f"{tool.OUTCOME}{number}":
            return way.faces
    raise Refusal(_NOT_OFFERED)


def _adopt(copy: Copy, sitting: Sitting, chair: Chair) -> str:
    if not (line := Copy(sitting.table, copy.system, copy.sandbox, copy.stop).line):
        raise Refusal(
            "Only a line that begins with your move, as the game now stands, can be your draft."
            " Start again to get one."
        )
    note = "**Back in the game.** Your line is now your draft."
    if copy.stop.advised:
        count_hint(sitting.table, chair)
        note += f" The computer's move counts as a hint: {chair.hints} so far."
    return adopt(sitting, chair, line, note)
