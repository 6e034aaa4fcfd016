"""An action as something to tap, with the hexes that it is about."""

from collections.abc import Sequence

from bot.systems.ancients.menus import labels, prompts
from bot.systems.ancients.words import Words
from bot.table.menus import Choice
from bot.table.wording import lines
from rules.ancients.model.actions import OFF_BOARD
from rules.ancients.model.hexes import Hex, distance
from rules.ancients.view import BattleView
from rules.core import Action


def choice(
    view: BattleView,
    action: Action,
    label: str = "",
    *,
    after: Sequence[Action] = (),
    commits: bool = False,
) -> Choice:
    """`view` is the position that the action meets, `after` the others that the tap takes first."""
    wording = labels.wording(Words(view.scenario, markdown=False), view, action)
    taken = tuple(map(str, (*after, action)))
    return Choice(label or wording.label, taken, wording.detail, commits, *_hexes(view, action))


def _hexes(view: BattleView, action: Action) -> tuple[Hex | None, Hex | None]:
    """Its place and its origin."""
    match action:
        case ("place", (_, at)) | ("order" | "rally", (at, *_)):
            return at, None
        case ("move" | "attack" | "fire", (start, end, *_)):
            return end, start
        case ("advance" | "ride" | "retreat" | "evade" | "escape", (end, *_)) if end != OFF_BOARD:
            return end, view.stack[-1].at
        case ("trample", (at,)):
            return at, view.stack[-1].at
        case ("card" | "discard" | "done", _):
            return None, None
    return view.stack[-1].at, None


def asking(view: BattleView, *more: str) -> str:
    return lines(f"**{prompts.question(Words(view.scenario), view)}**", *more)


def gap(view: BattleView, at: Hex) -> int:
    """How far a hex is from the nearest enemy of the side being asked."""
    seat = view.stack[-1].seat
    foes = (foe for foe, unit in view.units.items() if unit.seat != seat)
    return min((distance(at, foe) for foe in foes), default=0)
