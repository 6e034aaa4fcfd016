"""A private word to a player who stands to lose a home city or the war."""

from collections.abc import Sequence
from fractions import Fraction

from bot.systems.peloponnesian.advice.first_move import commands
from bot.systems.peloponnesian.odds.fights import odds_against
from bot.systems.peloponnesian.words import Words, escort, strength
from bot.systems.words import about, at_least, percent
from bot.table.wording import lines
from rules.core import Action
from rules.core.names import listing
from rules.peloponnesian import WarView
from rules.peloponnesian.advice.dangers import Peril
from rules.peloponnesian.advice.reach import may_operate
from rules.peloponnesian.advice.remedies import LIKELY, Danger, Lookout, Remedy, as_drafted
from rules.peloponnesian.model.actions import PASS, Question
from rules.peloponnesian.model.state import War
from rules.peloponnesian.operations.interception import action_for

LAST_TURN = "This is the last turn, and if nobody wins, everyone loses."


def warning(view: WarView, seat: str, actions: Sequence[Action]) -> str:
    """What threatens once a draft is played, and what could be done about it. Often nothing."""
    lookout = Lookout(view.war, seat)
    if view.verdict or not lookout.powers:
        return ""
    drafted = as_drafted(view.war, seat, actions)
    if (danger := lookout.danger(drafted)) is None:
        return _last_chance(lookout, drafted) if PASS in actions else ""
    ways_out = (_interception(view, seat, danger), _answer(view, lookout, drafted, actions, danger))
    told = (threat(view, seat, actions, danger), *ways_out)
    return lines(*(f"⚠️ {line}" for line in told if line))


def threat(view: WarView, seat: str, actions: Sequence[Action], danger: Danger) -> str:
    return f"{_cause(view, seat, actions, danger)} {_chances(Words(view.scenario), danger.peril)}."


def _last_chance(lookout: Lookout, passed: War) -> str:
    """To outlast the last turn is to lose with everyone else."""
    if passed.turn < passed.scenario.turns or any(may_operate(passed, p) for p in lookout.powers):
        return ""
    if (hope := lookout.peril(passed).victory) >= LIKELY:
        return ""
    chance = f"your chance of winning is **{percent(hope)}**" if hope else "**you cannot win**"
    return (
        f"⚠️ {LAST_TURN} If you pass, then as things stand {chance}. Only another operation can"
        " better that: `/status` shows what you need."
    )


def _cause(view: WarView, seat: str, actions: Sequence[Action], danger: Danger) -> str:
    words, march = Words(view.scenario), view.operation
    marching = march and march.troops and view.war.seat(march.power) != seat
    if PASS in actions:
        when = "If you pass"
    elif march and marching:
        when = f"If {words.leader(march.leader)} reaches {words.place(march.objective)}"
    else:
        moves = any(action.verb not in ("objective", "leader", "proceed") for action in actions)
        when = "After this move" if moves else "As things stand"
    if (blow := danger.blow) is None:
        return f"{when},"
    first = f"summon {words.leader(blow.summons)} and " if blow.summons else ""
    leader = "him" if blow.leader == blow.summons else words.leader(blow.leader)
    leader += ", if he is drawn," if blow.drawn else ""
    return (
        f"{when}, {words.power(blow.power)} could {first}send {leader} against"
        f" **{words.place(blow.objective)}** with {strength(blow.troops)}. If he gets there,"
    )


def _chance(chance: Fraction, peril: Peril) -> str:
    return f"**{(not peril.exact and chance < 1 and at_least(chance)) or percent(chance)}**"


def _chances(words: Words, peril: Peril) -> str:
    defeat = "**you lose the war**" + (" when the turn ends" if peril.exhaustion else "")
    losses: dict[Fraction, list[str]] = {}
    for city, chance in peril.falls.items():
        if chance >= min(LIKELY, peril.defeat or 1):
            losses.setdefault(chance, []).append(f"**{words.place(city)} falls**")
    if peril.defeat:
        losses.setdefault(peril.defeat, []).append(defeat)
    *odds, last = (
        f"{_chance(chance, peril)} that {listing(what)}" for chance, what in losses.items()
    )
    why = ", with your Bellicosity spent" if peril.exhaustion else ""
    return (
        f"the chance is {''.join(f'{each}, ' for each in odds)}{'and ' if odds else ''}{last}{why}"
    )


def _interception(view: WarView, seat: str, danger: Danger) -> str:
    """The best attempt that does not stake a threatened city's own garrison at poor odds."""
    if danger.blow or not (view.decision and view.decision.seat == seat):
        return ""
    tries = [
        odds
        for odds in (odds_against(view, threat) for threat in view.threats[:12])
        if odds.stopped > (odds.routed if odds.threat.base in danger.peril.spaces else 0)
    ]
    if not tries:
        return ""
    best = max(tries, key=lambda odds: odds.stopped)
    return (
        f"An interception at {Words(view.scenario).place(best.threat.space)} has a chance of"
        f" {percent(best.stopped)} to stop him: `/do {action_for(view.war, best.threat)}`"
    )


def _answer(
    view: WarView, lookout: Lookout, drafted: War, actions: Sequence[Action], danger: Danger
) -> str:
    asked = view.decision
    choosing = asked and asked.kind in (Question.OPERATE, Question.SUMMON)
    if choosing and view.asked in lookout.powers:
        if remedy := lookout.remedy(view.war, danger, [view.asked]):
            return _remedy(view, "Instead, you can" if actions else "You can", remedy, danger)
        if actions and not lookout.danger(view.war):
            if PASS not in actions:
                return "It is this move that opens the way: leave more troops where they are."
            return "Until you pass, you can still answer him: make any other operation first."
    able = [power for power in lookout.powers if may_operate(drafted, power)]
    if remedy := lookout.remedy(drafted, danger, able):
        whose = Words(view.scenario).whose(remedy.sortie.power) if lookout.powers[1:] else "your"
        return _remedy(view, f"At {whose} next move, you can", remedy, danger)
    if able or (choosing and view.asked in lookout.powers):
        return "No relief that you can send is likely to change that."
    if danger.blow or view.operation:
        return "You have no operation left this turn, so only an interception could stop him."
    return "You have no operation left this turn to prevent it."


def _remedy(view: WarView, opening: str, remedy: Remedy, danger: Danger) -> str:
    words, (sortie, left, arrives), peril = Words(view.scenario), remedy, danger.peril
    city = max(
        peril.falls, key=lambda space: (space == sortie.objective, peril.falls[space]), default=""
    )
    risk, before, chance = "of defeat", peril.defeat, left.defeat
    if left.defeat >= peril.defeat and city:
        risk, before = f"to {words.place(city)}", peril.falls[city]
        chance = left.falls.get(city, Fraction(0))
    if arrives < 1:
        overall = about(float(before + Fraction(arrives) * (chance - before)))
        effect = (
            f"He gets through {about(arrives)} of the time, so in all that cuts this risk {risk}"
            f" to **{overall}**"
        )
    elif chance:
        shown = percent(chance) if left.exact else about(float(chance))
        effect = f"That cuts this risk {risk} to **{shown}**"
    else:
        effect = "That ends this threat"
    leader = f"a new leader as good as {words.leader(sortie.leader)}"
    return (
        f"{opening} send {leader if sortie.drawn else words.leader(sortie.leader)} to"
        f" {words.place(sortie.objective)} {escort(sortie.troops)}. {effect}:"
        f" {commands(view, sortie)}"
    )
