"""From a player's words to a legal action."""

import re
from collections.abc import Sequence
from contextlib import suppress

from rules.ancients.model import actions
from rules.ancients.model.actions import LEADER, OFF_BOARD, PHASES, VIA
from rules.ancients.model.cards import CARD_NAMES, Card
from rules.ancients.model.hexes import Hex, find_hex
from rules.ancients.model.roster import troop_names
from rules.ancients.model.state import Piece, Position, Stage
from rules.ancients.reading.objections import ANSWERS, objection
from rules.core import Action, Ambiguous, Decision, Illegal, Misspelt, Unreadable
from rules.core.names import Names, fold, listing, quoted

_VERBS = Names(
    "action",
    {
        "card": ["card", "play"],
        "place": ["place", "reserve"],
        "order": ["order"],
        "rally": ["rally"],
        "move": ["move"],
        "attack": ["attack"],
        "fire": ["fire", "shoot"],
        "done": ["done", "end", "pass", "finish"],
        "stand": ["stand"],
        "evade": ["evade"],
        "strike": ["strike"],
        "ignore": ["ignore"],
        "battle": ["battle"],
        "trample": ["trample"],
        "retreat": ["retreat"],
        "escape": ["escape"],
        "advance": ["advance"],
        "ride": ["ride"],
        "hold": ["hold", "stay"],
        "discard": ["discard"],
    },
)
_PHASE_NAMES = Names(
    "phase",
    {
        actions.DONE_ORDERS: ["orders", "ordering", "rally"],
        actions.DONE_MOVES: ["moves", "moving", "movement"],
        actions.DONE_BATTLES: ["battles", "attacks", "combat", "turn"],
    },
)
_NEVER_IMPLIED = ("card", "discard", "stand", "done", "battle")
_FILLERS = {"to", "at", "from", "into", "on", "the", "with", "hex", "unit", "board", "alone"}
_ONE_PIECE = ("advance", "ride", "retreat", "evade", "escape")
_LONGEST = 200


def parse(position: Position, asked: Decision, text: str) -> Action:
    if text.strip() and Action.of(text) in asked.actions:
        return Action.of(text)
    if len(text) > _LONGEST:
        raise Unreadable(f"One action takes at most {_LONGEST} letters. Put ; between actions.")
    action = _read(position, asked, fold(text))
    if action in asked.actions:
        return action
    raise Illegal(objection(position, asked, action))


def _read(position: Position, asked: Decision, words: str) -> Action:
    if not words:
        raise Unreadable(f"Say what you want to do. {ANSWERS[Stage(asked.kind)]}")
    verb, rest = _verb(asked, words)
    defending = asked.kind in (Stage.DEFEND, Stage.FIRST_STRIKE)
    if (verb in ("stand", "hold", "strike") or (verb == "evade" and defending)) and re.search(
        "[0-9]", rest
    ):
        later = " Its hex is chosen after the dice." if verb == "evade" else ""
        raise Unreadable(f"Say “{verb}” alone.{later}")
    match verb:
        case "discard" if rest in ("random", "at random"):
            return actions.DISCARD_AT_RANDOM
        case "card" | "discard":
            card = CARD_NAMES.find(rest)
            if verb == "card" and defending and card is Card.FIRST_STRIKE:
                return actions.STRIKE
            return Action(verb, (card.value,))
        case "place":
            return _placement(position, asked.seat, rest)
        case "done" if asked.kind in PHASES:
            return _PHASE_NAMES.find(rest) if rest else PHASES[asked.kind]
        case "done":
            return actions.HOLD if actions.HOLD in asked.actions else Action(verb)
        case "stand" | "hold":
            return actions.STAND if defending else actions.HOLD
        case "strike":
            return actions.STRIKE
        case "evade" if defending:
            return actions.EVADE
        case "battle" if rest in ("", "back"):
            return actions.BATTLE_BACK
        case "ignore":
            return _flags(asked, rest)
    return _with_hexes(position, asked, verb, rest)


def _verb(asked: Decision, words: str) -> tuple[str, str]:
    """The verb and the words after it. It may be left out where the question implies it."""
    first, _, rest = words.partition(" ")
    implied = asked.actions[0].verb
    about_cards = asked.kind in (Stage.CARD, Stage.DISCARD)
    if CARD_NAMES.exactly(words) and (about_cards or words == "first strike"):
        return implied if about_cards else "card", words
    if re.match(r"([a-z] ?)?[0-9]", words) and implied not in _NEVER_IMPLIED:
        return implied, words
    try:
        return _VERBS.find(first), rest
    except Unreadable as unknown:
        if about_cards:
            with suppress(Unreadable):
                return implied, CARD_NAMES.find(words).value
        guess = str(unknown) if isinstance(unknown, Misspelt) else f"{quoted(first)} is no action."
        raise Unreadable(f"{guess} {ANSWERS[Stage(asked.kind)]}") from None


def _placement(position: Position, seat: str, words: str) -> Action:
    named = re.fullmatch(r"(.+?)(?: (?:at|on|in))? ([a-z] ?[0-9]+)", words)
    if not named:
        raise Unreadable(
            f"{quoted(words)} is not a reserve's type and then its hex, as in “place AX I7”."
        )
    code = troop_names(position.army(seat).troops).find(named[1])
    return Action("place", (code, find_hex(named[2])))


def _flags(asked: Decision, words: str) -> Action:
    number = words.removesuffix("flags").removesuffix("flag").strip()
    if number == "all" and asked.kind == Stage.FLAGS:
        return asked.actions[0]
    spelt = {"none": "0", "one": "1", "two": "2", "three": "3"}
    return Action("ignore", (spelt.get(number, number),))


def _with_hexes(position: Position, asked: Decision, verb: str, words: str) -> Action:
    """An action that names hexes, or leaders in place of their hexes."""
    for at, leader in position.leaders.items():
        piece = f"{at} {LEADER}" if _acts_alone(position, asked, at) else at
        words = re.sub(rf"\b{re.escape(fold(leader.name))}\b", piece, words)
    words = re.sub(r"\b([a-z]) ([0-9]+)\b", r"\1\2", words)
    words = re.sub(r"\b([a-z][0-9]+)(?=[a-z][0-9])", r"\1 ", words)
    tokens = [word for word in words.split() if word not in _FILLERS]
    if verb == "escape" and OFF_BOARD in tokens:
        return Action(verb, (OFF_BOARD,))
    hexes = [find_hex(word) for word in tokens if word not in (LEADER, VIA)]
    if verb in actions.BATTLES:
        return _battle(asked, verb, hexes)
    if verb in ("order", "move") and hexes:
        alone = hexes[0] in position.leaders and hexes[0] not in position.units
        with_first = LEADER in tokens[:2] or (
            tokens[-1] == LEADER and len(tokens) == len(hexes) + 1
        )
        return Action(verb, (*hexes, LEADER) if alone or with_first else tuple(hexes))
    if verb in _ONE_PIECE and VIA not in tokens and hexes[1:]:
        if hexes[:-1] != [position.stack[-1].at]:
            raise Unreadable(f"Name only the hex where it ends, as in “{verb} {hexes[-1]}”.")
        hexes = hexes[-1:]
    if verb in ("retreat", "evade") and VIA in tokens and hexes:
        return Action(verb, (hexes[0], VIA, *hexes[1:]))
    if verb in ("retreat", "evade", "escape") and hexes:
        ending_there = [a for a in asked.actions if a.verb == verb and a.args[0] == hexes[-1]]
        return min(ending_there, key=lambda a: len(a.args), default=Action(verb, (hexes[-1],)))
    if verb == "advance" and not hexes:
        return next((a for a in asked.actions if a.verb == verb), Action(verb))
    return Action(verb, tuple(hexes))


def _acts_alone(position: Position, asked: Decision, at: Hex) -> bool:
    """Whether a leader's name means himself. With no order of his own, it means his unit."""
    return at in position.leader_orders or actions.order(Piece(at, leader=True)) in asked.actions


def _battle(asked: Decision, verb: str, hexes: Sequence[Hex]) -> Action:
    """The distance tells a shot from an attack, and a target alone will do if one unit has it."""
    battles = [a for a in asked.actions if a.verb in actions.BATTLES]
    fitting = [a for a in battles if hexes and a.args[-len(hexes) :] == tuple(hexes)]
    if len(fitting) > 1:
        sources = listing((action.args[0] for action in fitting), "or")
        raise Ambiguous(f"{hexes[0]} can be reached from {sources}. Name both: “{fitting[0]}”.")
    return fitting[0] if fitting else Action(verb, tuple(hexes))
