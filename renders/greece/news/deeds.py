"""The note that each kind of event leaves."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from renders.greece.art import icons
from renders.greece.art.sides import adjective, leader_name, side_name
from renders.greece.geography import site
from renders.greece.news.notes import Note, Topic
from renders.lettering import legible
from rules.core import Event, Roll
from rules.peloponnesian.model import events as happened
from rules.peloponnesian.model.terms import BattleKind, Cause, Ending, HelotRevolt, Repulse
from rules.peloponnesian.model.troops import FLEET
from rules.peloponnesian.view import WarView

REPULSES = {
    Repulse.ASSAULT_FAILED: "Holds out",
    Repulse.OUTNUMBERED_AT_SEA: "Saved by its fleet",
    Repulse.LONG_WALLS: "Long Walls hold",
}
MISHAPS = {Ending.CAUGHT_ALONE: "caught alone", Ending.WIPED_OUT: "wiped out"}


def new_holder(view: WarView, space: str) -> Note:
    now = view.spaces[space]
    if (power := now.controller) is None:
        return Note(space, Topic.CONTROL, icons.FLAG, "Neutral", None, "{} is neutral")
    side, whose = side_name(view.scenario, power), adjective(view.scenario, power)
    if now.captor:
        return Note(space, Topic.CONTROL, icons.FLAG, "Taken", power, f"{side} takes {{}}")
    return Note(space, Topic.CONTROL, icons.FLAG, f"Now {whose}", power)


def lasting(view: WarView, event: Event, won: Collection[str]) -> Iterator[Note]:
    """What is worth marking however long ago it was."""
    north, helots = view.scenario.northern_states, view.scenario.helots
    match event:
        case happened.BattleFought():
            yield _battle(view, event)
        case happened.SiegeResolved(space=space, power=power, repulse=None):
            if view.spaces[space].controller == power and space in won:
                headline = f"{side_name(view.scenario, power)} storms {{}}"
                die = _face(event.roll)
                yield Note(space, Topic.CONTROL, icons.FLAG, "Falls", power, headline, die=die)
        case happened.Revolted(space=space) if view.spaces[space].in_rebellion:
            if not view.spaces[space].captor:
                yield Note(
                    space, Topic.CONTROL, icons.TORCH, "Revolts", event.favours, "{} revolts"
                )
        case happened.RebellionEnded(space=space) if not view.spaces[space].in_rebellion:
            headline = "The revolt of {} ends"
            yield Note(space, Topic.CONTROL, icons.FLAG, "Revolt ends", event.owner, headline)
        case happened.HelotsRose() if helots:
            capital = view.scenario.powers[event.power].capital
            deed = "rise" if event.revolt is HelotRevolt.NEW else "fight on"
            cost = f"−{event.talents:,} talents"
            headline, who = f"The helots {deed}", f"Helots {deed}"
            yield Note(capital, Topic.SIEGE, icons.TORCH, cost, helots.roused_by, headline, who)
        case happened.HelotsSubdued(space=space, power=power):
            yield Note(space, Topic.SIEGE, icons.FLAG, "Helots subdued", power)
        case happened.NorthJoined(power=power) if north:
            yield _northern(view, f"Join {side_name(view.scenario, power)}", power)
        case happened.NorthRolled(power=power, leaves=False) if north:
            yield _northern(view, "Stay loyal", power)._replace(die=_face(event.roll))
        case happened.NorthLeft() if north:
            yield _northern(view, "Leave the war", None)


def passing(view: WarView, event: Event) -> Iterator[Note]:
    """What is worth marking only while it is fresh."""
    match event:
        case happened.SiegeLaid(space=space, power=power) if view.spaces[space].besieger:
            headline = f"{side_name(view.scenario, power)} besieges {{}}"
            yield Note(space, Topic.SIEGE, icons.TOWER, "Besieged", power, headline)
        case happened.SiegeLifted(space=space):
            holder = view.spaces[space].controller
            yield Note(space, Topic.SIEGE, icons.TOWER, "Siege lifted", holder, "{} is relieved")
        case happened.SiegeResolved(space=space, defender=holder) if event.repulse:
            words, die = REPULSES[event.repulse], _face(event.roll)
            yield Note(space, Topic.SIEGE, icons.TOWER, words, holder, "{} holds out", die=die)
        case happened.RebellionIncited(space=space, succeeded=False):
            holder, headline = view.spaces[space].controller, "{} will not revolt"
            die = _face(event.roll)
            yield Note(space, Topic.SIEGE, icons.TORCH, "Stays loyal", holder, headline, die=die)
        case happened.RebellionIncited(space=space, power=power) if view.spaces[space].in_rebellion:
            headline, die = "{} is roused to revolt", _face(event.roll)
            yield Note(space, Topic.CONTROL, icons.TORCH, "Revolts", power, headline, die=die)
        case happened.NullBattle(site=space):
            yield Note(space, Topic.INTERCEPTION, icons.SWORDS, "No battle", None)
        case happened.FeudDeclared(space=space, power=power):
            words = f"Turns on {side_name(view.scenario, event.partner)}"
            side = side_name(view.scenario, power)
            yield Note(
                space, Topic.SIEGE, icons.SWORDS, words, power, f"{side} turns on its ally", side
            )
        case _:
            yield from _on_the_march(view, event)
            yield from _mustered(view, event)


def _on_the_march(view: WarView, event: Event) -> Iterator[Note]:
    match event:
        case happened.InterceptionTried(space=space, succeeded=True):
            yield Note(space, Topic.INTERCEPTION, icons.SPEAR, "Intercepted", event.power)
        case happened.InterceptionTried(space=space):
            yield Note(space, Topic.ESCAPE, icons.SPEAR, "Slips past", event.target)
        case happened.Skirmished(space=space, interceptor=interceptor):
            note = Note(space, Topic.INTERCEPTION, icons.SPEAR, "Skirmish", interceptor.power)
            yield note._replace(fighters=(event.expedition, interceptor))
        case happened.OperationEnded(objective=space, ending=Ending.NO_ROUTE):
            yield Note(space, Topic.PLAN, icons.TARGET, "Out of reach", event.power)
        case happened.OperationEnded(space=space, ending=ending) if ending in MISHAPS:
            words = MISHAPS[ending]
            headline = f"{leader_name(view.scenario, event.leader)} is {words}"
            yield Note(
                space, Topic.INTERCEPTION, icons.SPEAR, words.capitalize(), event.power, headline
            )
        case happened.Ravaged(space=space) if view.spaces[space].ravaged:
            yield Note(space, Topic.RAVAGE, icons.FLAME, "Ravaged", event.by)


def _mustered(view: WarView, event: Event) -> Iterator[Note]:
    match event:
        case happened.HomeRolled(space=space, stays=True):
            die = _face(event.roll)
            yield Note(space, Topic.PLAN, icons.HELMET, "Army stays", event.power, die=die)
        case happened.HomeRolled(space=space) if event.garrison:
            yield Note(space, Topic.MUSTER, icons.HELMET, "Garrison left", event.power)
        case happened.Summoned(space=space):
            words = f"{leader_name(view.scenario, event.leader)} comes"
            yield Note(space, Topic.PLAN, icons.READY, words, event.power)
        case happened.TroopsReturned(space=space):
            yield Note(space, Topic.MUSTER, icons.HOUSE, "Troops home", event.power)
        case happened.TroopsRaised(space=str(space)) if event.cause is not Cause.REINFORCEMENT:
            yield Note(space, Topic.MUSTER, icons.HELMET, "New troops", event.power)


def _battle(view: WarView, battle: happened.BattleFought) -> Note:
    power, words = None, "Drawn battle"
    if battle.winner is not None:
        power = battle.sides[battle.winner].contingents[0].power
        words = f"{adjective(view.scenario, power)} victory"
    icon, where = (icons.SHIP, "off") if battle.kind is BattleKind.NAVAL else (icons.SWORDS, "at")
    sides = battle.sides[:: -1 if battle.winner else 1]
    fighters = tuple(contingent for side in sides for contingent in side.contingents)
    if battle.kind is BattleKind.NAVAL:
        fighters = tuple(
            replace(each, troops=each.troops.only(FLEET), lost=each.lost.only(FLEET))
            for each in fighters
        )
    return Note(
        battle.site, Topic.BATTLE, icon, words, power, f"{words} {where} {{}}", fighters=fighters
    )


def _northern(view: WarView, words: str, power: str | None) -> Note:
    north = view.scenario.northern_states
    assert north is not None
    name, headline = legible(north.name, "The north"), f"{{}} {words[0].lower()}{words[1:]}"
    return Note(_middle(north.spaces), Topic.NORTH, icons.FLAG, words, power, headline, name)


def _middle(spaces: Sequence[str]) -> str:
    return min(spaces, key=lambda a: sum(math.dist(site(a).at, site(b).at) for b in spaces))


def _face(roll: Roll | None) -> int | None:
    return roll.faces[0] if roll else None
