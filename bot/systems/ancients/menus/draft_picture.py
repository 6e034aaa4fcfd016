"""What the private picture of a draft points out."""

import re
from collections.abc import Sequence

from bot.systems.ancients import hand
from bot.systems.ancients.menus.prompts import ends_turn
from bot.table.menus import Mark
from bot.table.system import Sketch
from bot.table.wording import dotted
from renders import battlefield
from renders.battlefield import Arrow, Guide, Marks, Numbered
from renders.picture import Picture
from rules.ancients.model.cards import CARDS
from rules.ancients.model.hexes import HEXES, Hex, distance
from rules.ancients.model.state import Stage
from rules.ancients.position.movement import may_battle_after, unit_moves
from rules.ancients.view import BattleView

_HEX = re.compile(r"\b[A-Z]\d\d?\b")
_UNDER_ATTACK = Stage.DEFEND, Stage.FIRST_STRIKE, Stage.FLAGS, Stage.BATTLE_BACK


def draw(sketch: Sketch[BattleView]) -> Picture:
    """While a card is to be chosen it is the hand, under the field if the panel names any hex."""
    view, pointed = sketch.view, guide(sketch)
    if view.seat is None or _asked(view) not in (Stage.CARD, Stage.DISCARD):
        return battlefield.draw_draft(view, pointed)
    numbers = hand.numbers(view)
    cards = [held._replace(number=numbers[held.card]) for held in hand.cards_of(view)]
    return battlefield.draw_hand(view, view.seat, cards, pointed if pointed.marks.named else None)


def guide(sketch: Sketch[BattleView]) -> Guide:
    view, stage = sketch.view, _asked(sketch.view)
    marks = Marks(named=set(_HEX.findall(sketch.text)).intersection(HEXES))
    marks.paths = [
        (Arrow.MOVE, (start, end)) for start, end in sketch.trails if not _hostile(view, end)
    ]
    if view.combat and stage in (None, *_UNDER_ATTACK):
        ends = view.combat.attacker, view.combat.target
        if apart := distance(*ends):
            marks.blows.append((Arrow.FIRE if apart > 1 else Arrow.ATTACK, *ends))
    caption, note, ordered, spent = _legend(view, stage, sketch.marks)
    targets = {
        mark.place for mark in sketch.marks if stage is Stage.RAMPAGE or _hostile(view, mark.place)
    }
    # Among the hexes open to moves, an arrow for each attack would only be clutter.
    aimed = set() if stage is Stage.MOVE else targets
    numbered = dict.fromkeys(
        Numbered(number, at, origin if at in aimed else None) for number, at, origin in sketch.marks
    )
    return Guide(caption, note, ordered, (), spent, targets, marks, list(numbered))


def _asked(view: BattleView) -> Stage | None:
    decision = view.decision
    return Stage(decision.kind) if decision and decision.seat == view.seat else None


def _hostile(view: BattleView, at: Hex) -> bool:
    return view.holder(at) not in (None, view.seat)


def _legend(
    view: BattleView, stage: Stage | None, listed: Sequence[Mark]
) -> tuple[str, str, list[Hex], set[Hex]]:
    """The caption, what the colours mean, and the hexes in gold and in white."""
    ordered = [*view.orders, *view.leader_orders]
    targets = "Orange: target" if any(_hostile(view, mark.place) for mark in listed) else ""
    match stage:
        case None:
            return "Ends your turn" if ends_turn(view) else "Ready to confirm", "", ordered, set()
        case Stage.CARD | Stage.DISCARD:
            return "The field", "Green: a reserve can enter" if listed else "", [], set()
        case Stage.ORDER | Stage.RALLY:
            assert view.play
            alone = {mark.place for mark in listed} - {piece.at for piece in hand.named(view)}
            alone = alone if stage is Stage.ORDER else set()
            note = dotted("Green: can be ordered", "White: only alone" if alone else "")
            return CARDS[view.play.card].title, note, ordered, alone
        case Stage.MOVE | Stage.SECOND_MOVE:
            spent = _without_a_battle(view, listed) if stage is Stage.MOVE else set()
            note = dotted("Green: in reach", "White: no battle after" if spent else "", targets)
            return "Move your pieces", note, ordered, spent
        case Stage.BATTLE | Stage.BONUS:
            return "Shoot or attack", targets, [], set()
        case _ if stage in _UNDER_ATTACK:
            return "Under attack", "", [view.stack[-1].at], set()
        case Stage.RAMPAGE:
            return "Rampage", "Orange: in its way", [view.stack[-1].at], set()
        case Stage.ADVANCE:
            return "Advance or hold?", targets, [view.stack[-1].at], set()
    return "Where to?", dotted("Green: where it can go", targets), [view.stack[-1].at], set()


def _without_a_battle(view: BattleView, listed: Sequence[Mark]) -> set[Hex]:
    """The hexes from which no unit that is offered them could battle."""
    fresh: dict[Hex, bool] = {}
    for start in {mark.origin for mark in listed if mark.origin in view.orders}:
        assert start
        ends = {mark.place for mark in listed if mark.origin == start}
        for end, path in unit_moves(view, start).items():
            if end in ends:
                fresh[end] = fresh.get(end, False) or may_battle_after(view, start, path)
    return {end for end, can in fresh.items() if not can}
