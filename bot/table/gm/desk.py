"""The GM's everyday commands: edits, fixed dice, seats, pauses and settings."""

from dataclasses import replace

from bot.store.records import Chair, Origin, Proposal, Status, Table, Warrant
from bot.table.core import endings, fair_play, hands, seats, settings, turns, usual_orders
from bot.table.core.dice import MOST_FACES, TableDice, read_faces, spell
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller, Recorder, Sitting
from bot.table.gm.consent import by_consent
from bot.table.gm.proposals import offer, require_same_step
from bot.table.gm.record import announce, carry_on, gm_sitting
from bot.table.messages import Message
from bot.table.play import moves
from bot.table.play.drafts import Draft, read_line
from bot.table.wording import lines, plain
from rules.core import Change, Edit, HouseRule, Refusal
from rules.core.amounts import for_log
from rules.core.names import Names, fold

DONE = Message("⚖️ Done, and posted in the channel.")
NO_FACES = "none"


def find_field(sitting: Sitting, name: str) -> str:
    fields = sitting.game.edit_fields
    return Names("field", {f.key: [f.key, f"{f.key}: {f.hint}"] for f in fields}).find(name)


@by_consent("to edit the position")
async def set_field(referee: Referee, caller: Caller, edit: Edit, reason: str) -> Message:
    async with gm_sitting(referee, caller) as sitting:
        seats.require_running(sitting.table)
        edit = Edit(find_field(sitting, edit.field), edit.target, edit.value, edit.triggers)
        dice = Recorder(TableDice(sitting.table))
        change, events = sitting.game.edit(sitting.state, edit, dice)
        sitting.log(Origin.EDIT, events, rolls=dice.rolls, edit=for_log(edit))
        caveat = "It sets off whatever it would in play." if edit.triggers else ""
        announce(sitting, caller, change, reason, caveat=caveat)
        sitting.drop_plans()
        sitting.tell(with_map=True)
        sitting.run_on()
    return DONE


@by_consent("to fix the coming dice")
async def fix_next(referee: Referee, caller: Caller, faces: str, reason: str) -> Message:
    """Queue faces for the coming public dice, after any that are still waiting."""
    async with gm_sitting(referee, caller) as sitting:
        table, names = sitting.table, sitting.game.face_names
        before = tuple(table.fixed_faces)
        after = () if fold(faces) == NO_FACES else before + read_faces(faces, 6, names)
        if len(after) > MOST_FACES:
            raise Refusal(f"At most {MOST_FACES} faces can wait. “{NO_FACES}” clears them.")
        table.fixed_faces = list(after)
        told = [spell(queue, names) or "left to chance" for queue in (before, after)]
        announce(sitting, caller, Change("The next public dice", *told), reason)
    return DONE


def awaited(table: Table) -> Chair:
    seats.require_unpaused(table)
    if table.turn is None:
        raise Refusal("Nobody is being asked anything. Use /gm resume or /gm rewind.")
    return table.chair(table.turn.seat)


def read_move(sitting: Sitting, chair: Chair, line: str) -> list[str]:
    """The actions in a GM's line for a player, read without a look at his hand or his draft."""
    draft = Draft(sitting, chair.seat, blind=True)
    draft.add(read_line(line))
    return draft.actions


@by_consent("to move for a player")
async def act(
    referee: Referee, caller: Caller, line: str | None, reason: str, at: int | None = None
) -> Message:
    """Move for the player who is waited for, or have the computer do it, if still `at` a step."""
    async with gm_sitting(referee, caller) as sitting:
        table = sitting.table
        require_same_step(table, at or table.head)
        chair = awaited(table)
        what, before = f"The move of {chair.name}", "waiting"
        if line is None:
            announce(sitting, caller, Change(what, before, "made by the computer"), reason)
            chair.stand_in = True
        else:
            actions = read_move(sitting, chair, line)
            announce(sitting, caller, Change(what, before, "; ".join(actions)), reason)
            moves.commit(sitting, chair, actions, Origin.GM)
    return DONE


@by_consent("to give a side to another")
async def seat(
    referee: Referee,
    caller: Caller,
    side: str,
    player: tuple[int, str] | None,
    computer: str | None,
    reason: str,
    warns: bool = False,
) -> Message:
    """Give a side to a player (an id and a name), or to a kind of computer player.

    If it `warns`, a change that costs everyone his hand waits for a tap.
    """
    async with gm_sitting(referee, caller) as sitting:
        table = sitting.table
        if (player is None) == (computer is None):
            raise Refusal("Name either a player or a kind of computer player to take the side.")
        chair = seats.find_chair(table, side)
        seats.require_unfinished(table)
        user = seats.enrol(table, *player).user if player else None
        if table.status == Status.LOBBY:
            with seats.filling(sitting, caller.user):
                seats.fill(table, chair, user, computer)
            sitting.wants_prompt = True
            return Message(f"**{plain(chair.name)}**: {plain(seats.holder(table, chair))}.")
        if (chair.user, chair.computer) == (user, computer):
            holder = plain(seats.holder(table, chair))
            return Message(f"Nothing changed: {holder} already plays **{plain(chair.name)}**.")
        exposed = await hands.exposed_by_seating(referee, sitting, chair, user)
        if exposed and warns:
            return _warn_of_new_hands(sitting, caller, chair, user, computer, reason)
        old = chair.model_copy()
        seats.fill(table, chair, user, computer)
        _announce_substitute(sitting, caller, old, chair, reason, exposed)
        table.exposures += exposed
        hands.replace_exposed(sitting)
        sitting.run_on()
    return DONE


def _warn_of_new_hands(
    sitting: Sitting,
    caller: Caller,
    chair: Chair,
    user: int | None,
    computer: str | None,
    reason: str,
) -> Message:
    table = sitting.table
    taker = "the computer" if user is None else plain(seats.name_of(table, user))
    text = lines(
        f"**Give {plain(chair.name)} to {taker}?**",
        "Someone who has held one side could then know another's cards, so every hand is"
        " shuffled into the deck and dealt anew. No rewind brings the present hands back.",
    )
    proposal = Proposal(
        kind="seat",
        head=table.head,
        seat=chair.seat,
        player=None if user is None else seats.place_of(table, user),
        computer=computer,
        reason=reason,
    )
    return offer(sitting, caller, proposal, text, "Seat and deal anew")


def _announce_substitute(
    sitting: Sitting, caller: Caller, old: Chair, new: Chair, reason: str, exposed: bool
) -> None:
    table = sitting.table
    before, after = ("" if chair.user else seats.holder(table, chair) for chair in (old, new))
    left, came = ([chair.user] if chair.user else [] for chair in (old, new))
    remark = ""
    if came:
        keeps_cards = hands.has_cards(sitting, new) and not exposed
        member = table.member(came[0])
        returns = member is not None and new.seat in (member.held or ())
        remark = lines(
            "The side's cards go with it." if keeps_cards else "",
            "Any standing orders that its player gave before are in force again."
            if returns
            else usual_orders.listed(sitting.table, sitting.game.standing_orders),
        )
    change = Change(hands.who_plays(old), before, after)
    loses = "Whoever leaves a side of a rated game has lost it." if table.rated and left else ""
    caveat = lines(loses, "🔀 Every hand would be dealt anew." if exposed else "")
    announce(sitting, caller, change, reason, lines(loses, remark), (left, came), left, caveat)


@by_consent("to change the GMs", of_players=True)
async def appoint(
    referee: Referee, caller: Caller, user: int, name: str, remove: bool, reason: str
) -> Message:
    async with gm_sitting(referee, caller) as sitting:
        table = sitting.table
        before = table.gms
        member = seats.enrol(table, user, name)
        if member.gm != remove:
            raise Refusal(f"{member.name} is {'not' if remove else 'already'} a GM of this game.")
        member.gm = not remove
        if remove and not table.chairs_of(user):
            member.drop_own_links()
        change = Change("The GMs", "none", "none")
        announce(sitting, caller, change, reason, users=(before, table.gms))
    return DONE


@by_consent("to pause the game")
async def pause(referee: Referee, caller: Caller, reason: str) -> Message:
    async with gm_sitting(referee, caller) as sitting:
        table = sitting.table
        seats.require_unpaused(table)
        table.paused, table.paused_at = True, sitting.now
        announce(sitting, caller, Change("The game", "running", "paused"), reason)
    return DONE


@by_consent("to resume the game")
async def resume(referee: Referee, caller: Caller, reason: str) -> Message:
    """End a pause, or try again after an error or a channel that refused posts."""
    async with gm_sitting(referee, caller) as sitting:
        table = sitting.table
        seats.require_running(table)
        table.may_pin, sitting.wants_prompt = caller.pins, True
        if table.paused:
            table.paused = False
            overlong = sitting.now >= table.paused_at + turns.FAIR_TIME
            if overlong and not fair_play.has_a_free_hand(table, caller.user):
                # Or whoever is losing could keep it paused for good.
                caller = replace(caller, warrant=Warrant.STALL)
            announce(sitting, caller, Change("The game", "paused", "running"), reason)
        if table.turn is None:
            carry_on(sitting)
        else:
            sitting.run_on()
    return Message("The game is running.")


@by_consent("to end the game")
async def end(referee: Referee, caller: Caller, winner: str | None, reason: str) -> Message:
    async with gm_sitting(referee, caller) as sitting:
        table = sitting.table
        if table.status == Status.LOBBY:
            table.status = Status.OVER
            announce(sitting, caller, Change("The table", "open", "closed"), reason)
            return DONE
        seats.require_running(table)
        chair = seats.find_chair(table, winner) if winner else None
        after = f"ended, and won by {chair.name}" if chair else "ended with no winner"
        announce(sitting, caller, Change("The game", "running", after), reason)
        endings.end(sitting, (chair.seat,) if chair else (), endings.ENDED_BY_GM)
    return DONE


async def show_settings(referee: Referee, caller: Caller) -> Message:
    sitting = await referee.look(caller)
    text = ["**Settings**"]
    for setting in settings.offered(sitting.game):
        others = (v for v in setting.choices if v != settings.chosen(sitting.table, setting))
        text.append(f"{settings.describe(sitting.table, setting)}. Or: {plain(', '.join(others))}.")
    text.append(
        "-# The GM changes one with `/game settings setting value`. Once the game has started,"
        " that is an override."
    )
    return Message(lines(*text))


@by_consent("to change a setting")
async def change_setting(
    referee: Referee, caller: Caller, name: str, choice: str, reason: str
) -> Message:
    async with gm_sitting(referee, caller) as sitting:
        table = sitting.table
        setting = settings.find(sitting.game, name)
        before = settings.chosen(table, setting)
        value = settings.find_choice(setting.choices, choice)
        if value == before:
            raise Refusal(f"{setting.title} is already set to {value}.")
        fair_play.require_changeable(table, setting)
        table.settings[setting.key] = value
        sitting.wants_prompt = True
        if table.status != Status.LOBBY:
            seats.require_running(table)
            usual = usual_orders.listed(table, sitting.game.standing_orders)
            orders = usual if setting is settings.PACE else ""
            announce(sitting, caller, Change(setting.title, before, value), reason, orders)
            _apply(sitting, setting, value)
    timing = "A longer clock counts at once, and a shorter one from the next move."
    clocked = setting is settings.CLOCK and table.turn and "off" not in {before, value}
    return Message(
        lines(settings.describe(table, setting).removeprefix("- "), timing if clocked else "")
    )


def _apply(sitting: Sitting, setting: HouseRule, value: str) -> None:
    if setting not in settings.OWN:
        sitting.game.amend(sitting.state, setting.key, value)
        sitting.log(Origin.AMENDMENT, house_rules=settings.house_rules(sitting.table))
        sitting.drop_plans()
        sitting.tell()
    sitting.run_on()
