"""Editing what the special rules keep: losses, the north, reinforcements and the helots."""

from rules.core import Change, Edit, Illegal
from rules.core.amounts import amount
from rules.core.names import Names, listing
from rules.peloponnesian.edits.fields import Field, always, as_meant
from rules.peloponnesian.edits.pieces import check_free, post_leader
from rules.peloponnesian.model.scenario import Scenario
from rules.peloponnesian.model.state import Losses, Posting, Stage, War
from rules.peloponnesian.model.terms import Duty, HelotRevolt, North
from rules.peloponnesian.operations.reinforcements import bar_to_summons, summon
from rules.peloponnesian.revolts import north

_NORTH = Names(
    "standing",
    {
        North.WAITING: ["waiting", "neutral"],
        North.JOINED: ["joined", "in", "yes"],
        North.LEFT: ["left", "out", "gone"],
    },
)
_SUMMONED = Names("standing", {True: ["summoned", "in", "yes"], False: ["waiting", "out", "no"]})
_HELOTS = Names("state of revolt", {state: [state] for state in HelotRevolt})


def set_losses(war: War, edit: Edit) -> Change:
    """Without triggers, every roll that the new count earns is taken as made."""
    power = war.scenario.power_names.find(edit.target)
    if (table := war.scenario.revolt_tables.get(power)) is None:
        raise Illegal(f"Losses are counted only for {listing(_with_tables(war.scenario))}.")
    total = amount(as_meant(edit, "+"), war.losses[table.power].total)
    if not 0 <= total <= len(table.area.spaces):
        raise Illegal(f"The count runs from 0 to {len(table.area.spaces)}.")
    before, earned = war.losses[table.power], table.rolls_earned(total)
    rolls = min(before.rolls, earned) if edit.triggers else earned
    war.losses[table.power] = Losses(before.spaces[:total], total, rolls)
    what = f"The count of {war.scenario.powers[table.power].adjective} losses in {table.area.name}"
    return Change(what, str(before.total), str(total))


def set_north(war: War, edit: Edit) -> Change:
    """With triggers, they bring their money and troops, or take their troops away."""
    states, before, after = north.states(war), war.north, _NORTH.find(edit.value)
    if any(task.stage is Stage.NORTH_LEAVES for task in war.agenda):
        raise Illegal(
            "They are just leaving. Wait for that, or overrule the roll for their loyalty."
        )
    if after is North.JOINED and before is not North.JOINED:
        north.join(war)
        if edit.triggers:
            north.bring_aid(war)
    elif before is North.JOINED and after is not North.JOINED:
        if war.operation and war.operation.space in states.spaces:
            raise Illegal("An expedition is in their lands. Wait until its operation ends.")
        if edit.triggers:
            north.disband_at_once(war)
        north.leave(war)
    war.north = after
    return Change(f"The standing of {states.name}", before.value, after.value)


def set_reinforcement(war: War, edit: Edit) -> Change:
    """With triggers, he brings his troops and costs his VP. Without, he comes alone."""
    leader, wanted = war.scenario.leader_names.find(edit.target), _SUMMONED.find(edit.value)
    name, was = war.leader_name(leader), leader in war.summoned
    if (entry := war.scenario.reinforcements.get(leader)) is None:
        raise Illegal(f"{name} is not a reinforcement. Move him with “leader”.")
    if wanted and not was:
        if bar := bar_to_summons(war, entry):
            raise Illegal(f"{name} {bar}. Change that first.")
        if war.homecoming:
            raise Illegal("Troops are being placed at home. Wait until that is done.")
        if edit.triggers:
            summon(war, leader)
        else:
            post_leader(war, leader, Posting(Duty.READY, entry.space))
            war.summoned += (leader,)
    elif was and not wanted:
        _dismiss(war, leader)
    return Change(name, _SUMMONED.shown(was), _SUMMONED.shown(wanted))


def _dismiss(war: War, leader: str) -> None:
    check_free(war, leader)
    for other in war.summoned:
        if war.scenario.reinforcements[other].after == leader:
            raise Illegal(f"{war.leader_name(other)} came after him. Set him to waiting first.")
    war.summoned = tuple(other for other in war.summoned if other != leader)
    war.posts[leader] = Posting(Duty.ABSENT)


def set_helots(war: War, edit: Edit) -> Change:
    before, war.helots = war.helots, _HELOTS.find(edit.value)
    return Change("The helot revolt", before.value, war.helots.value)


def _with_tables(scenario: Scenario) -> list[str]:
    return [scenario.powers[power].name for power in scenario.revolt_tables]


def _masters(scenario: Scenario) -> list[str]:
    return [scenario.powers[scenario.helots.power].name] if scenario.helots else []


FIELDS = (
    Field(
        "losses",
        "a power → how many spaces count towards its revolt table, or +1",
        _with_tables,
        always(*map(str, range(8))),
        set_losses,
    ),
    Field(
        "north",
        "the northern states → waiting, joined or left (with triggers, their money and troops too)",
        lambda scenario: [scenario.northern_states.name] if scenario.northern_states else [],
        always(*(state.value for state in North)),
        set_north,
        ("northern states",),
    ),
    Field(
        "reinforcement",
        "a leader → summoned or waiting (with triggers, his troops and VP cost too)",
        lambda scenario: [scenario.leaders[leader].name for leader in scenario.reinforcements],
        always("summoned", "waiting"),
        set_reinforcement,
    ),
    Field(
        "helots",
        "their masters → none, new, continuing or smouldering",
        _masters,
        always(*(state.value for state in HelotRevolt)),
        set_helots,
    ),
)
