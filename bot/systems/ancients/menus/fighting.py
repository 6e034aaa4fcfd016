"""The panels of a turn's moves and battles. Each also offers the attacks that could come next."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from bot.systems.ancients.menus.choices import asking, choice, gap
from bot.systems.ancients.menus.labels import piece_of
from bot.systems.ancients.words import Words
from bot.systems.menus import MOST_PICKERS, MOST_TOGETHER, Numbers, in_number_order, offered
from bot.systems.rehearsal import Rehearsal
from bot.table.menus import Choice, Folder, Menu, Picker
from rules.ancients import Ancients
from rules.ancients.advice.odds import likeliest
from rules.ancients.combat.targets import targets_after
from rules.ancients.model.actions import BATTLES, DONE_BATTLES, DONE_MOVES, HOLD
from rules.ancients.model.cards import CARDS, Card
from rules.ancients.model.state import Piece, Stage
from rules.ancients.view import BattleView
from rules.core import Action, Decision
from rules.core.names import capital

_SAFE_TO_PICK = "-# Picking an attack shows its odds. No die is rolled until you confirm."


class _Onward(NamedTuple):
    """What lies beyond some actions, if any chance to ride on is passed up."""

    attacks: list[Choice]
    """The best first."""
    ending: tuple[str, ...] | None
    """The actions that pass up all of those too, unless a charge must be carried through."""


def _onward(view: BattleView, *first: Action) -> _Onward:
    plan = Rehearsal(Ancients(view.scenario), view, view.seat, first)
    worths: dict[Choice, tuple[Fraction, Fraction]] = {}
    while plan.asks(Stage.RIDE_ON, Stage.BONUS, Stage.BATTLE) and plan.offered(*BATTLES, "hold"):
        for action in plan.offered(*BATTLES):
            attack, chance = (
                choice(plan.view, action, after=plan.taken),
                likeliest(plan.view, *action.args),
            )
            if plan.asks(Stage.BONUS):
                attack = replace(attack, label=f"Bonus: {attack.label}")
            worths[attack] = chance.destroyed + chance.leader_killed, chance.expected_hits
        if not (closing := plan.offered("done", "hold")):
            return _Onward(_best_first(worths), None)
        plan.take(*closing)
    return _Onward(_best_first(worths), tuple(plan.actions) or (str(DONE_BATTLES),))


def _best_first(worths: dict[Choice, tuple[Fraction, Fraction]]) -> list[Choice]:
    return sorted(worths, key=worths.__getitem__, reverse=True)


def _ending(view: BattleView, taken: tuple[str, ...] | None) -> list[Choice]:
    """Once dice have been rolled nothing is left in draft, so the button is its own Confirm."""
    stage = view.stack[-1].stage
    if taken is None:
        return []
    if stage is Stage.SECOND_MOVE:
        return [Choice("End my turn", taken)]
    if view.card_rules is CARDS[Card.MOVE_FIRE_MOVE]:
        return [Choice("On to the second move", taken)]
    fought = any(order.battles for order in view.orders.values())
    return [Choice("End my turn", taken, commits=fought)]


def moves(view: BattleView, decision: Decision) -> Menu:
    """A list for each piece while there is room, so that a move is one tap."""
    onward, numbers = _onward(view, DONE_MOVES), Numbers()
    attacks = onward.attacks
    by_piece: dict[Piece, list[Choice]] = defaultdict(list)
    for action in sorted(offered(decision, "move"), key=lambda move: _promise(view, move)):
        by_piece[piece_of(action)].append(choice(view, action))
    room = MOST_PICKERS - bool(attacks)
    pickers = _move_lists(view, by_piece, room, numbers)
    parting = any(at in view.orders for at in view.leader_orders)
    text = asking(
        view,
        "Move first: the first attack ends the moving." if attacks else "",
        "-# A leader who is to leave his unit must move before it does." if parting else "",
    )
    pickers.append(Picker("Done moving: shoot or attack…", numbers.by_place(attacks)))
    return Menu(text, pickers, _ending(view, onward.ending))


def _move_lists(
    view: BattleView, by_piece: dict[Piece, list[Choice]], room: int, numbers: Numbers
) -> list[Picker]:
    bare = Words(view.scenario, markdown=False)
    pieces = sorted(by_piece, key=lambda piece: piece.leader)
    own = pieces if len(pieces) <= room else pieces[: room - 1]
    pickers = [
        Picker(f"Move {bare.piece(view, *piece)} to…", _numbered(by_piece[piece], numbers))
        for piece in own
    ]
    others = pieces[len(own) :]
    rest: Sequence[Choice | Folder]
    if sum(len(by_piece[piece]) for piece in others) <= MOST_TOGETHER:
        rest = [move for piece in others for move in _numbered(by_piece[piece], numbers)]
    else:
        rest = numbers.by_place(
            Folder(
                capital(bare.piece(view, *piece)),
                Numbers().by_place(by_piece[piece]),
                bare.strength(view, piece),
                piece.at,
            )
            for piece in others
        )
    return [*pickers, Picker("Move another piece…", rest)]


def _numbered(choices: Sequence[Choice], numbers: Numbers) -> list[Choice]:
    """A list that fits one page reads best in the order of its numbers; a longer, best first."""
    numbered = numbers.by_place(choices)
    return in_number_order(numbered) if len(numbered) <= MOST_TOGETHER else numbered


def _promise(view: BattleView, move: Action) -> tuple[int, int]:
    """First the most dice, or for a leader a unit to join; then the nearest to the enemy."""
    piece, end = piece_of(move), move.args[1]
    if piece.leader:
        return end not in view.units, gap(view, end)
    reach = targets_after(view, piece.at, end).values()
    return -max((planned.count for planned in reach), default=0), gap(view, end)


def battles(view: BattleView, decision: Decision) -> Menu:
    """The next attack, with any bonus attack among them."""
    onward = _onward(view)
    picker = Picker("Shoot or attack…", Numbers().by_place(onward.attacks))
    return Menu(asking(view, _SAFE_TO_PICK), [picker], _ending(view, onward.ending))


def momentum(view: BattleView, decision: Decision) -> Menu:
    """To advance or ride on, or to hold: by itself, or together with what comes next."""
    numbers, steps = Numbers(), offered(decision, "advance", "ride")
    plain = [choice(view, action, commits=True) for action in (*steps, HOLD)]
    pickers = []
    if decision.kind == Stage.RIDE_ON:
        pickers.append(Picker("Ride to…", numbers.by_place(plain[:-1])))
        steps, plain = [], plain[-1:]
    else:
        plain[:-1] = numbers.by_place(plain[:-1])
    for action, alone in zip((*steps, HOLD), plain, strict=True):
        attacks, ending = _onward(view, action)
        if attacks:
            then = numbers.by_place(attacks)
            if ending:
                then.append(Choice(f"{alone.label}, and end my turn", ending, commits=True))
            pickers.append(Picker(f"{alone.label}, and then…", then))
    details = (f"-# {c.label}: {c.detail}." for c in plain if c.detail)
    return Menu(asking(view, *details), pickers, plain)
