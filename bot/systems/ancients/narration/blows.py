"""A turn's small print: each fight with every die, or else its moves."""

from collections.abc import Sequence

from bot.systems.ancients import rolls
from bot.systems.ancients.words import Words
from bot.systems.telling import Telling
from bot.table.system import Passage
from bot.table.wording import counted, dotted, shown
from rules.ancients.combat.strikes import ATTACKS, in_words
from rules.ancients.model import events as ev
from rules.ancients.view import BattleView
from rules.core import Event
from rules.core.names import capital

_MOTIONS = {
    ev.Motion.ADVANCE: "advances",
    ev.Motion.RIDE_ON: "rides on",
    ev.Motion.EVADE: "slips away",
    ev.Motion.RETREAT: "retreats",
}
_CAUSES = {
    ev.Cause.RETREAT: "for want of room to retreat",
    ev.Cause.LOOTING: "to looting",
    ev.Cause.CRUSHED: "under the elephants' feet",
}
_LEGEND = (
    "🟢 hits light troops, 🔷 medium and 🟥 heavy; 🗡️ hits hand to hand, and 🪖 beside a leader;"
    " 🚩 drives back. `/log` explains each die."
)


def tell(words: Words, passage: Passage[BattleView], telling: Telling) -> None:
    moves = _moves(words, passage.events)
    if any(isinstance(event, ev.DiceRolled) for event in passage.events):
        telling.note(moves and f"{capital(moves)}.")  # The map shows them.
    elif moves:
        telling.aside(moves)
    for event in passage.events:
        if told := _opening(words, event) or _dice(words, event) or _result(words, event):
            telling.aside(told)
    if _first_blood(passage):
        telling.explain(_LEGEND)


def _first_blood(passage: Passage[BattleView]) -> bool:
    before = passage.before
    whole = all(unit.blocks == before.troop(unit).blocks for unit in before.units.values())
    bled = any(isinstance(event, ev.BlocksLost) for event in passage.events)
    return bled and whole and not any(before.lost.values())


def _opening(words: Words, event: Event) -> str:
    """The start of a fight. Only the roll names a target that is shot at, or a lone leader."""
    match event:
        case ev.AttackDeclared(source, target, unit, defender, bonus) if defender:
            verb = "press on against" if bonus else "attack"
            return f"⚔️ {capital(words.unit(unit, source))} {verb} {words.unit(defender, target)}"
        case ev.DiceRolled(blow=ev.Blow.FIRE):
            shooters = capital(words.unit(event.unit, event.source))
            return f"🏹 {shooters} shoot at {_blow(words, event)}"
        case ev.DiceRolled(defender=None) if event.blow in ATTACKS:
            return f"⚔️ {capital(words.unit(event.unit, event.source))} attack {_blow(words, event)}"
    return ""


def _blow(words: Words, event: ev.DiceRolled) -> str:
    if event.defender:
        return f"{words.unit(event.defender, event.target)} {_thrown(event)}"
    assert event.leader
    return f"{words.leader(event.leader)} {event.target} {_thrown(event)}"


def _thrown(event: ev.DiceRolled) -> str:
    if not event.defender:
        return f"{rolls.faces(event.roll)} {'he falls' if event.hits else 'he is unhurt'}"
    missed = not (event.hits or event.flags)
    return f"{rolls.faces(event.roll)} {'miss' if missed else in_words(event.hits, event.flags)}"


def _moves(words: Words, events: Sequence[Event]) -> str:
    """By kind of piece: "archers F6→F5, H9→G9"."""
    moves: dict[str, list[str]] = {}
    for event in events:
        match event:
            case ev.ReservePlaced(unit, at):
                moves.setdefault(f"fresh {words.unit(unit)} to", []).append(at)
            case ev.UnitMoved(ev.Motion.MOVE, unit, start, path):
                moves.setdefault(words.unit(unit), []).append(f"{start}→{path[-1]}")
            case ev.LeaderMoved(ev.Motion.MOVE, leader, start, path):
                moves.setdefault(words.leader(leader), []).append(f"{start}→{path[-1]}")
    return dotted(*(f"{who} {', '.join(ways)}" for who, ways in moves.items()))


def _dice(words: Words, event: Event) -> str:
    match event:
        case ev.CommandRolled(roll=roll):
            return f"the card's dice {rolls.faces(roll)}"
        case ev.DiceRolled(blow=ev.Blow.ESCAPE):
            return f"{words.unit(event.unit, event.source)} chase {_blow(words, event)}"
        case ev.DiceRolled(blow=ev.Blow.BATTLE_BACK):
            return f"they hit back {_thrown(event)}"
        case ev.DiceRolled(blow=ev.Blow.FIRST_STRIKE):
            return f"they strike first {_thrown(event)}"
        case ev.DiceRolled(blow=ev.Blow.TRAMPLE):
            return f"they trample on {_thrown(event)}"
        case ev.DiceRolled(blow=ev.Blow.RAMPAGE):
            return f"🐘 Into {_blow(words, event)}"
        case ev.DiceRolled():
            return _thrown(event)
        case ev.SavesRolled(hits_saved=hits, flags_saved=flags):
            saved = in_words(hits, flags) if hits or flags else "nothing"
            return f"the wall {shown(event.roll, between=' ')} stops {saved}"
        case ev.LeaderChecked(_, leader, roll, killed):
            return f"{words.leader(leader)} {rolls.faces(roll)} {'falls' if killed else 'lives'}"
    return ""


def _result(words: Words, event: Event) -> str:
    match event:
        case ev.EvadeDeclared():
            return "they evade"
        case ev.BattleBackDeclined(at):
            return f"{at} will not hit back, for fear of a rampage"
        case ev.BlocksLost(at, _, blocks, cause) if cause in _CAUSES:
            return f"{at} loses {counted(blocks, 'block')} {_CAUSES[cause]}"
        case ev.UnitDestroyed():
            return "destroyed"
        case ev.FlagsIgnored(flags=flags):
            return f"{counted(flags, 'flag')} ignored"
        case ev.UnitMoved(motion, _, start, path) if motion in _MOTIONS:
            return f"{start} {_MOTIONS[motion]} to {path[-1]}"
        case ev.LeaderMoved(ev.Motion.EVADE, leader, _, path):
            return f"{words.leader(leader)} escapes to {path[-1]}"
    return ""
