"""Who holds a space once troops or markers have come or gone (PW-CTL)."""

from rules.peloponnesian.model.events import (
    ControlChanged,
    HelotsSubdued,
    LossCounted,
    RebellionEnded,
    Revolted,
)
from rules.peloponnesian.model.state import Losses, War
from rules.peloponnesian.model.terms import Cause, HelotRevolt, North
from rules.peloponnesian.model.troops import NO_TROOPS
from rules.peloponnesian.position.changes import to_box


def present(war: War, space: str) -> list[str]:
    """The powers with SPs holding a space, in order of arrival (PW-CTL-7, 11)."""
    powers = [*war.forces[space]] if space in war.forces else []
    march = war.operation
    if march and march.holding and march.space == space and march.power not in powers:
        powers.append(march.power)
    return powers


def settle(war: War, space: str) -> None:
    """Work out a space's control after SPs have arrived or left."""
    holder, powers = war.controller(space), present(war, space)
    if powers == [holder]:
        _drive_off_lone_leaders(war, space, powers)
    elif powers or space in war.captors:
        resettle(war, space, holder)


def settle_everywhere(war: War) -> None:
    """Most Forces stand alone in their own spaces, where there is nothing to work out."""
    bit, leaders = war.scenario.board.bit, war.scenario.leaders
    quiet = war.holdings.garrisoned()
    for name, post in war.posts.items():
        if post.space and leaders[name].power not in war.forces.get(post.space, ()):
            quiet &= ~bit[post.space]
    for space in {**war.captors, **war.forces}:
        if not bit[space] & quiet:
            settle(war, space)


def resettle(war: War, space: str, before: str | None, cause: Cause | None = None) -> None:
    """Finish a change to a space that `before` controlled until now."""
    powers = present(war, space)
    if space in war.captors and war.captors[space] not in powers:  # PW-CTL-6
        war.set_captor(space, None)
    if powers and not war.fortified(space):  # PW-CTL-4, 8
        for power in powers:
            friends = war.friends(power)
            if war.controller(space) not in friends and all(p in friends for p in powers):
                war.set_captor(space, power)
    after = war.controller(space)
    if after != before:
        by_arms = space in war.captors
        cause = cause or (Cause.OCCUPATION if by_arms else Cause.GARRISON_GONE)
        war.tell(ControlChanged(space, before, after, cause))
        _count_loss(war, space, before, after)
        _subdue_helots(war, space, after)
        if by_arms:
            note_conquest(war, space, before, after)
    _drive_off_lone_leaders(war, space, powers)


def capture(war: War, space: str, power: str, cause: Cause) -> None:
    before = war.controller(space)
    war.set_captor(space, power)
    resettle(war, space, before, cause)


def revolt(war: War, space: str, favours: str, cause: Cause) -> None:
    """Place a rebellion marker."""
    before, owner = war.controller(space), war.owners.get(space)
    war.set_rebels(space, favours)
    war.tell(Revolted(space, owner, owner and favours, cause))
    release_from_friends(war, space)
    resettle(war, space, before, cause)


def end_revolt(war: War, space: str, cause: Cause) -> None:
    before = war.controller(space)
    war.set_rebels(space, None)
    war.tell(RebellionEnded(space, war.owners.get(space), cause))
    release_from_friends(war, space)
    resettle(war, space, before, cause)


def release_from_friends(war: War, space: str) -> None:
    """Nobody holds his own or a friend's space by arms (PW-CTL-12)."""
    captor = war.captors.get(space)
    if captor and war.natural_side(space) in war.friends(captor):
        war.set_captor(space, None)


def note_conquest(war: War, space: str, victim: str | None, victor: str | None) -> None:
    """Remember a conquest that calls the northern states to war (PW-RT-8)."""
    north = war.scenario.northern_states
    awaited = north and victor == north.joins and war.north is North.WAITING
    if (
        north
        and awaited
        and any(c.victim == victim and space in c.area.spaces for c in north.after)
    ):
        war.north_trigger = war.north_trigger or space


def _count_loss(war: War, space: str, loser: str | None, gainer: str | None) -> None:
    """Each space counts once towards a revolt table (PW-RT-10, 11)."""
    table = war.scenario.revolt_tables.get(loser or "")
    if table and gainer == table.favours and space in table.area.spaces:
        spaces, total, rolls = war.losses[table.power]
        if space not in spaces:
            war.losses[table.power] = Losses((*spaces, space), total + 1, rolls)
            war.tell(LossCounted(table.power, space, total + 1))


def _subdue_helots(war: War, space: str, controller: str | None) -> None:
    """Their revolt ends when their masters regain any one of their spaces (PW-REB-7)."""
    helots = war.scenario.helots
    regained = helots and controller == helots.power and space in helots.spaces
    if controller and regained and war.helots is not HelotRevolt.NONE:
        war.helots = HelotRevolt.NONE
        war.tell(HelotsSubdued(controller, space))


def _drive_off_lone_leaders(war: War, space: str, powers: list[str]) -> None:
    """A leader without SPs cannot stay beside an enemy Force (PW-LDR-5)."""
    if not powers:
        return
    leaders, alone = war.scenario.leaders, set()
    for name, post in war.posts.items():
        if post.space == space and leaders[name].power not in powers:
            alone.add(leaders[name].power)
    for power in war.scenario.powers:
        if power in alone and war.enemies_in(space, power):
            to_box(war, space, power, NO_TROOPS, war.leaders_in(space, power), Cause.UNESCORTED)
