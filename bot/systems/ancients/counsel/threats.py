"""What the enemy could do to a side in a battle, even if it is too slight for a warning."""

from bot.systems.ancients import danger
from bot.systems.ancients.words import Words
from bot.table.wording import sentences
from rules.ancients import BattleView
from rules.ancients.advice.dangers import Danger, Stake, dangers, enemy_is_playing, weakest_point
from rules.ancients.model.state import Stage

_WORTH_SAYING = 0.05


def worries(view: BattleView, seat: str) -> list[Danger]:
    """The gravest danger, and the unit most at risk if that is not already part of it."""
    found, weakest = dangers(view, seat, _WORTH_SAYING)[:1], weakest_point(view, seat)
    fatal = found and found[0].stake is Stake.BATTLE
    if weakest and weakest.chance >= _WORTH_SAYING and not fatal:
        found.append(weakest)
    return found


def threats(view: BattleView, seat: str) -> str:
    words = Words(view.scenario)
    if found := worries(view, seat):
        return sentences(*(danger.threat(words, view, seat, each) for each in found))
    when = "this turn" if enemy_is_playing(view, seat) else "next turn"
    if weakest := weakest_point(view, seat):
        target = words.piece(view, weakest.at)
        evading = " that evades" if view.stack[-1].stage is Stage.DEFEND else ""
        return f"He could reach {target} {when}, but is unlikely to destroy any unit{evading}."
    return f"As you stand, he can destroy none of your units {when}."
