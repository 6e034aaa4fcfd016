"""Every kind of decision, and the text form of each answer.

| Kind (`Stage`) | Asked of | Answers |
|---|---|---|
| card | the active side; secret | `card three-left`; before it, `place AX I7` for a reserve |
| order | the active side | `order D7`, `order D8 leader`, `done orders` |
| rally | the active side | `rally D7` for each block, `done orders` |
| move, second_move | the active side | `move D7 E7`, `move D8 C8 leader`, `done moves` |
| battle | the active side | `attack D7 E8`, `fire F8 D8`, `done battles` |
| defend | a defender who can evade; secret | `stand`, `evade`, `strike` |
| first_strike | any other defender; secret and silent | `stand`, `strike` |
| evade | the evader's owner | `evade G7` |
| flags | the unit's owner | `ignore 0`, `ignore 1`... |
| rampage | whoever drove the elephants back | `trample E8`, for the next hex |
| retreat | the unit's owner | `retreat C6`; `retreat C9 via B9` loots a camp on the way |
| escape | the leader's owner | `escape F7`, `escape off` |
| battle_back | a defender against elephants | `battle back`, `hold` |
| advance | the attacker | `advance E8`, `hold` |
| ride_on | cavalry that has advanced | `ride E9`, `hold` |
| bonus | the attacker | `attack E8 F8`, `hold` |
| discard | a side whose leader fled; secret | `discard rally`, `discard random` |

Orders may be given in any sequence: a piece is on offer if it can be part of a legal set with
those already picked, and `done orders` is on offer once the set is legal as it stands. A question
with only one answer is not put, unless it is secret or belongs to one of the `PHASES`.
`done battles` is not on offer while a unit that has charged still owes its attack.
A reaction concerns the piece at `position.stack[-1].at`, and `position.combat` is the fight.
"""

from functools import cache

from rules.ancients.model.hexes import Hex
from rules.ancients.model.state import Piece, Stage
from rules.core import Action

LEADER = "leader"
OFF_BOARD = "off"
VIA = "via"
BATTLES = ("attack", "fire")
"""The verbs with which a unit battles: in close combat, or at range."""

DONE_ORDERS = Action("done", ("orders",))
DONE_MOVES = Action("done", ("moves",))
DONE_BATTLES = Action("done", ("battles",))
STAND = Action("stand")
EVADE = Action("evade")
STRIKE = Action("strike")
BATTLE_BACK = Action("battle", ("back",))
HOLD = Action("hold")
DISCARD_AT_RANDOM = Action("discard", ("random",))

PHASES: dict[str, Action] = {
    Stage.ORDER: DONE_ORDERS,
    Stage.RALLY: DONE_ORDERS,
    Stage.MOVE: DONE_MOVES,
    Stage.BATTLE: DONE_BATTLES,
    Stage.SECOND_MOVE: DONE_MOVES,
}
"""What closes each phase. It is always asked for, so that a typed line or a plan may name it."""

Path = tuple[Hex, ...]
"""The hexes entered, in order, without the one left."""


@cache
def order(piece: Piece) -> Action:
    return Action("order", (piece.at, LEADER) if piece.leader else (piece.at,))


@cache
def move(start: Hex, end: Hex, leader: bool = False) -> Action:
    return Action("move", (start, end, LEADER) if leader else (start, end))
