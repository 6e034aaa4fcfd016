"""A game whose player does not move: telling the others, and going on without him."""

from dataclasses import replace

from bot.store.records import Chair, Motion, Table, Turn, Warrant
from bot.table.core import clocks, endings, fair_play, seats, settings, turns
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller, Sitting
from bot.table.gm import desk, motions, record
from bot.table.messages import Button, Message, timestamp
from bot.table.wording import lines, plain
from rules.core import Refusal

_MOVED_ON = "The game is no longer held up, so this tap did nothing."


def declare(sitting: Sitting, turn: Turn, has_left: bool) -> None:
    table, side = sitting.table, plain(sitting.table.chair(turn.seat).name)
    turn.stalled = True
    if has_left:
        turn.calls = turns.REMINDERS + 1
    if others := seats.others(table, turn.user):
        cause = (
            f"The player of **{side}** has left the server"
            if has_left
            else f"It has been the move of **{side}** since {timestamp(turn.since, 'date')}"
        )
        text = lines(
            f"⌛ **The game has stalled.** {cause}.",
            "The GM or another player can choose below, or simply go on waiting.",
            "-# It is rated, so whoever is replaced has lost. To end it gives no result."
            if table.rated
            else "",
        )
        sitting.notice(text, others, "the game stalled", _offer(table, turn))


def _offer(table: Table, turn: Turn) -> list[Button]:
    claims = [Button("Claim the game", f"stall:claim:{turn.step}", "go")] if table.rated else []
    return [
        *claims,
        Button("Find a substitute", f"stall:vacate:{turn.step}", "main"),
        Button("Seat the computer", f"stall:computer:{turn.step}"),
        Button("End the game", f"stall:end:{turn.step}"),
    ]


def _stalled(table: Table, step: str) -> tuple[Turn, Chair]:
    turn, chair = table.turn, turns.stalled(table)
    if turn is None or chair is None or str(turn.step) != step:
        raise Refusal(_MOVED_ON)
    return turn, chair


def absent(table: Table, caller: Caller, step: str) -> Chair:
    """The side that has held the game up since this step, if the caller has a say in its fate."""
    _, chair = _stalled(table, step)
    rules = seats.is_gm(table, caller) and fair_play.has_a_free_hand(table, caller.user)
    if not (rules or caller.user in table.players):
        gm = "a neutral GM" if table.rated else "the GM"
        raise Refusal(f"That is for {gm} or the other players to choose.")
    if caller.user == chair.user:
        raise Refusal("The game is waiting for you. Tap Play, or use /game resign.")
    return chair


async def press(referee: Referee, caller: Caller, control: str) -> Message:
    choice, _, step = control.partition(":")
    match choice:
        case "claim":
            return await claim(referee, caller, step)
        case "vacate":
            return await _vacate(referee, caller, step)
        case "take":
            return await _hand_over(referee, caller, step, to_computer=False)
        case "computer":
            return await _hand_over(referee, caller, step, to_computer=True)
        case _:
            return await _end(referee, caller, step, sure=choice == "sure")


async def claim(referee: Referee, caller: Caller, step: str | None = None) -> Message:
    """Have the absent player of a rated game forfeit it."""
    async with referee.sitting(caller) as sitting:
        table, turn = sitting.table, sitting.table.turn
        seats.require_unpaused(table)
        if not table.rated:
            raise Refusal("Only a rated game can be claimed. The GM of this one can /gm end it.")
        if step is None and not turns.stalled(table):
            return await _too_soon(referee, sitting, caller)
        chair = absent(table, caller, step or str(turn and turn.step))
        claimant = seats.enrol(table, caller.user, caller.name).name
        sitting.notice(f"⌛ {plain(claimant)} will wait no longer.")
        endings.concede(sitting, chair, endings.FORFEIT)
    return Message(f"The player of **{plain(chair.name)}** has forfeited.")


async def _too_soon(referee: Referee, sitting: Sitting, caller: Caller) -> Message:
    table, turn = sitting.table, sitting.table.turn
    if turn is None or turn.user in {None, caller.user}:
        raise Refusal("The game is not waiting for another player, so there is nothing to claim.")
    assert turn.user
    if clocks.of_mover(table) and (rule := settings.chosen(table, settings.TIMEOUT)) != "tell-gm":
        follows = "its player forfeits" if rule == "forfeit" else "a safe move is made"
        return Message(f"There is no need for a claim: if the clock runs out, {follows}.")
    profile = await referee.hours(table, turn.user)
    at = referee.deadline(sitting) or turns.stalls_at(table, profile, referee.outages(sitting))
    when = f"before {timestamp(at, 'date')}" if at else "while it is held up"
    return Message(f"The game cannot be claimed {when}. You will be told when it can.")


async def _vacate(referee: Referee, caller: Caller, step: str) -> Message:
    async with referee.sitting(caller) as sitting:
        side = absent(sitting.table, caller, step).name
        turn, _ = _stalled(sitting.table, step)
        if not turn.vacant:
            turn.vacant = True
            sitting.notice(
                f"🙋 A substitute is wanted for **{plain(side)}**. Anyone who is not playing can"
                " take over, and `/recap` tells the story so far.",
                buttons=[Button(f"Take over {side}", f"stall:take:{step}", "go")],
            )
    return Message("The side is offered in the channel, and in `/games`, until its player moves.")


async def _hand_over(referee: Referee, caller: Caller, step: str, to_computer: bool) -> Message:
    """Give every side of the absent player to the caller, or to the computer."""
    async with referee.sitting(caller) as sitting:
        table = sitting.table
        turn, chair = _stalled(table, step)
        if to_computer:
            absent(table, caller, step)
        elif not turn.vacant:
            raise Refusal(_MOVED_ON)
        elif caller.user in table.players:
            raise Refusal("You already have a side in this game, so someone else must take over.")
        # Of two taps at once, only the first finds it stalled.
        turn.stalled = turn.vacant = False
        assert chair.user is not None
        sides = [each.seat for each in table.chairs_of(chair.user)]
        if table.gms == [chair.user]:
            _share_the_office(sitting, caller, chair.user)
    player, computer = (None, seats.COMPUTER) if to_computer else ((caller.user, caller.name), None)
    warranted = replace(caller, game=table.id, warrant=Warrant.STALL)
    for side in sides:
        await desk.seat(referee, warranted, side, player, computer, "")
    taker = "The computer plays" if to_computer else "`/recap` catches you up. You now play"
    return Message(f"{taker} **{plain(chair.name)}**.")


def _share_the_office(sitting: Sitting, caller: Caller, gone: int) -> None:
    table = sitting.table
    seats.enrol(table, caller.user, caller.name)
    for member in table.members:
        member.gm = member.user in {gone, caller.user, *table.players}
    sitting.notice("The only GM is the one who is absent, so those who play on are now GMs too.")


async def _end(referee: Referee, caller: Caller, step: str, sure: bool) -> Message:
    """One of several who are still playing needs the others' agreement."""
    async with referee.sitting(caller) as sitting:
        table = sitting.table
        gone = absent(table, caller, step).user
        others = [user for user in table.players if user not in {gone, caller.user}]
        if others and caller.user in table.players:
            motion = Motion(kind="abandon", asks="to end the game unfinished")
            return motions.put(sitting, caller, motion, of=others)
        if not sure:
            buttons = [Button("End it", f"stall:sure:{step}", "danger"), Button("Cancel", "keep")]
            text = "**End the game unfinished, with no winner?** A GM can take it up again later."
            return Message(text, rows=[buttons], game=table.id)
        warranted = replace(caller, warrant=Warrant.STALL)
        record.end_without_a_winner(sitting, warranted, endings.ABANDONED, "")
    return Message("The game has ended. It is kept, and `/game export` has it.")


async def abandon(referee: Referee, asker: Caller, motion: Motion) -> Message:
    async with referee.sitting(asker) as sitting:
        seats.require_running(sitting.table)
        record.end_without_a_winner(sitting, asker, endings.ABANDONED, "")
    return desk.DONE
