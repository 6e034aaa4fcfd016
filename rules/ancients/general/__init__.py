"""The stronger computer player. Like the strategist, it is given one seat's view and no more.

`search` drafts a whole turn for each card on `hunches`, and revises the best drafts. The `judge`
weighs each position as a whole: a `survey` of who can strike whom gives this turn's battles, the
enemy's reply and our own next turn, as far as the `hands` allow them. No die is thrown for that:
`bouts` carry the exact `plights` of the pieces from roll to roll, at the `prices` of the race for
banners.

Its effort is a count of the positions weighed (`search.EFFORT`), so seeded games repeat.
"""

from random import Random

from rules.ancients.general import reactions, turns
from rules.ancients.general.judge import Judge
from rules.ancients.model.state import Stage
from rules.ancients.strategist.hand import Engine
from rules.ancients.view import BattleView
from rules.core import Course

_COURSES = 3


def consider(game: Engine, view: BattleView, random: Random) -> list[Course]:
    """The best few answers to the view's decision, each with what follows before any dice."""
    asked = view.decision
    assert asked
    stage, judge = Stage(asked.kind), Judge(view, asked.seat)
    if stage is Stage.CARD:
        weighed = turns.cards(game, view, judge, random)
    elif stage in (Stage.ORDER, Stage.MOVE, Stage.SECOND_MOVE):
        weighed = turns.rest_of_turn(view, judge)
    else:
        weighed = reactions.answers(view, judge)
    lead = judge.lead(view)
    best = sorted(weighed, key=lambda plan: -weighed[plan])[:_COURSES]
    return [Course(plan, judge.stakes.prospects(lead + weighed[plan])) for plan in best]
