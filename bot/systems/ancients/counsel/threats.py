"""What the enemy could do to a side in a battle, even if it is too slight for a warning."""

from bot.systems.ancients import danger
from bot.systems.ancients.words import Words
from bot.table.wording import sentences
from rules.ancients import BattleView
from rules.ancients.advice.dangers import Stake, dangers, enemy_is_playing, weakest_point
from rules.ancients.model.state import Stage

_WORTH_SAYING = 0.05


def threats(view: BattleView, seat: str) -> str:
    words, weakest = Words(view.scenario), weakest_point(view, seat)
    found = dangers(view, seat, _WORTH_SAYING)[:1]
    if weakest and weakest.chance >= _WORTH_SAYING:
        found += [] if found and found[0].stake is Stake.BATTLE else [weakest]
    if found:
        return sentences(*(danger.threat(words, view, seat, each) for each in found))
    when = "this turn" if enemy_is_playing(view, seat) else "next turn"
    if weakest:
        target = words.piece(view, weakest.at)
        evading = " that evades" if view.stack[-1].stage is Stage.DEFEND else ""
        return f"He could reach {target} {when}, but is unlikely to destroy any unit{evading}."
    return f"As you stand, he can destroy none of your units {when}."
