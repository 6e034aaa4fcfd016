"""Who is who at a table, and who may do what."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from bot.store.records import Chair, Chore, Member, Status, Table, Warrant
from bot.table.core.sitting import Caller, Sitting
from bot.table.wording import clip, one_line, plain
from rules.core import Refusal
from rules.core.names import Names, listing
from rules.core.selfplay import PLAYERS

COMPUTER = "strategist"
STRONGER_COMPUTER = "general"
COMPUTERS = list(PLAYERS)
_LONGEST_NAME = 40


def tidy_name(name: str) -> str:
    return clip(one_line(name), _LONGEST_NAME) or "someone"


def enrol(table: Table, user: int, name: str) -> Member:
    """A user's place among the game's members, under the name that he goes by now."""
    member = table.member(user)
    if member is None:
        member = Member(user=user, name="")
        table.members.append(member)
    name = tidy_name(name)
    if not table.prompt_queued:
        member.former_names = []
    elif member.name and member.name not in {name, *member.former_names}:
        member.former_names.append(member.name)
    member.name = name
    return member


def name_of(table: Table, user: int) -> str:
    member = table.member(user)
    return member.name if member else "someone"


def place_of(table: Table, user: int) -> int:
    """Where a member stands in the list, which is all that the record knows of him."""
    return [member.user for member in table.members].index(user)


def guest(table: Table, chair: Chair) -> int | None:
    """The person for whom a seat is kept."""
    return None if chair.invited is None else table.members[chair.invited].user


def kept_for(table: Table, user: int) -> list[Chair]:
    return [chair for chair in table.chairs if guest(table, chair) == user]


def guests(table: Table) -> list[int]:
    users = dict.fromkeys(guest(table, chair) for chair in table.chairs)
    return [user for user in users if user is not None]


def free(table: Table) -> list[Chair]:
    """The seats that anyone may take."""
    return [chair for chair in table.chairs if chair.empty and guest(table, chair) is None]


def others(table: Table, but: int | None) -> list[int]:
    """Its GMs and players, but for one."""
    return [user for user in dict.fromkeys([*table.gms, *table.players]) if user != but]


def holder(table: Table, chair: Chair) -> str:
    if (invited := guest(table, chair)) is not None:
        return f"{name_of(table, invited)} (invited)"
    if chair.user is not None:
        return name_of(table, chair.user)
    return f"the computer ({chair.computer})" if chair.computer else "nobody"


def roster(table: Table) -> str:
    return "\n".join(f"- **{plain(c.name)}**: {plain(holder(table, c))}" for c in table.chairs)


def find_chair(table: Table, side: str) -> Chair:
    spellings = {chair.seat: [chair.name, chair.seat] for chair in table.chairs}
    return table.chair(Names("side", spellings).find(side))


def fill(table: Table, chair: Chair, user: int | None = None, computer: str | None = None) -> None:
    """Hand a seat over. Its last holder's draft and links go, and his orders await his return."""
    chair.invited = None
    if (chair.user, chair.computer) == (user, computer):
        return
    if chair.user is not None and (leaver := table.member(chair.user)):
        leaver.left_orders[chair.seat] = chair.orders
        leaver.drop_own_links()
        if table.head:
            leaver.held = sorted({*(leaver.held or ()), chair.seat})
    comer = None if user is None else table.member(user)
    chair.orders = comer.left_orders.pop(chair.seat, {}) if comer else {}
    chair.user, chair.computer, chair.taken_at = user, computer, table.head
    chair.stand_in, chair.plan, chair.acted = False, [], 0
    chair.drop_draft()


@contextmanager
def filling(sitting: Sitting, by: int) -> Iterator[None]:
    """If the lobby's last seat is taken meanwhile, call those who were waiting."""
    table = sitting.table
    was_open = any(chair.empty for chair in table.chairs)
    yield
    waiting = others(table, by)
    if was_open and waiting and not (table.head or any(chair.empty for chair in table.chairs)):
        text = f"🔔 Every side of **{plain(table.title)}** is taken."
        call_to_the_lobby(sitting, text, waiting, "your table filled")


def call_to_the_lobby(sitting: Sitting, text: str, users: Sequence[int], why: str) -> None:
    """The lobby may be far up the channel by now, so it is posted anew under the call."""
    table = sitting.table
    sitting.notice(text, users, why)
    if lobby := table.prompt_message:
        table.chores.append(Chore(kind="delete", channel=table.channel, message=lobby))
        table.prompt_message = None


def own_chair(table: Table, caller: Caller, side: str | None = None) -> Chair:
    """The caller's seat: the one named, or the one to move, or his first."""
    chairs = table.chairs_of(caller.user)
    if not chairs:
        raise Refusal("You have no side in this game. Anyone can use /map, /status and /recap.")
    if side:
        if (chair := find_chair(table, side)) not in chairs:
            raise Refusal(f"You do not play {chair.name}, but {listing(c.name for c in chairs)}.")
        return chair
    return next((c for c in chairs if table.turn and c.seat == table.turn.seat), chairs[0])


def is_gm(table: Table, caller: Caller) -> bool:
    warranted = caller.manages_server or caller.warrant != Warrant.OFFICE
    return caller.server == table.server and (warranted or caller.user in table.gms)


def require_gm(table: Table, caller: Caller) -> None:
    if not is_gm(table, caller):
        raise Refusal(
            "Only this game's GM, or someone who can manage the server, may do that."
            " Ask the GM, who can also /gm appoint you."
        )


def require_started(table: Table) -> None:
    if not table.head:
        require_unfinished(table)
        raise Refusal("The game has not started. Fill the seats, then use /game start.")


def require_unfinished(table: Table) -> None:
    if table.status == Status.OVER and not table.head:
        raise Refusal("That table was closed before its game began. Open another with /game new.")
    if table.status == Status.OVER:
        raise Refusal("The game is over. Open another with /game new, or the GM can /gm rewind.")


def require_running(table: Table) -> None:
    require_started(table)
    require_unfinished(table)


def require_unpaused(table: Table) -> None:
    require_running(table)
    if table.paused:
        raise Refusal("The game is paused. The GM can carry on with /gm resume.")


def mover(table: Table, caller: Caller) -> Chair:
    """The caller's seat, if the move is his."""
    require_unpaused(table)
    chair = own_chair(table, caller)
    if table.turn is None:
        raise Refusal("The game has stalled on an error. The GM can /gm resume or /gm rewind.")
    if table.turn.seat != chair.seat:
        waiting = table.chair(table.turn.seat).name
        raise Refusal(f"It is not your move: the game is waiting for {waiting}.")
    return chair
