"""The stronger computer player.

It throws no dice, even in its head. `staff` ranks marches by rule of thumb (`sites`, `armies`),
`council` follows the best through the rest of the turn's operations (`lines`), and `chances` judges
where each ends by the odds of its fights (`outlook`) and of every way to win in the turns left.
"""

from random import Random

from rules.core import Course, Game
from rules.peloponnesian import strategist
from rules.peloponnesian.general.council import operations
from rules.peloponnesian.general.lines import Line
from rules.peloponnesian.model.actions import DIVIDE_EVENLY, DIVIDE_TOGETHER, Question
from rules.peloponnesian.model.state import War
from rules.peloponnesian.position.going_home import next_share
from rules.peloponnesian.view import WarView

_OPERATING = (Question.OPERATE, Question.LEADER, Question.GATHER, Question.ACTIVATE)


def consider(game: Game[War, WarView], view: WarView, random: Random) -> list[Course]:
    """Its best few answers to the view's pending decision. The small ones are the strategist's."""
    asked, power = view.decision, view.asked
    assert asked is not None
    assert power is not None
    war = game.imagine(view, random)
    if asked.kind == Question.HOME:
        # An army that may winter in one place is safest so. Else every city wants its garrison.
        plan = [DIVIDE_EVENLY if (share := next_share(war)) and share.evenly else DIVIDE_TOGETHER]
    elif asked.kind not in _OPERATING or any(action.verb == "summon" for action in asked.actions):
        plan = strategist.plan(game, view, random)
    elif courses := operations(war, asked, power):
        return courses
    else:
        plan = [game.default_action(war)]
    return [Course(tuple(plan), Line(war).worths[asked.seat])]
