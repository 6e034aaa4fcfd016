"""How each side wins, how near it is, and the verdict."""

from collections import Counter
from fractions import Fraction

from bot.systems.peloponnesian.words import Words, number, talents
from bot.systems.words import paragraphs, percent
from bot.table.wording import block_quote, bullets, counted, lines, sentences
from rules.core import Verdict
from rules.core.names import capital, listing
from rules.peloponnesian.advice.aims import aims, headway
from rules.peloponnesian.model.house_rules import BALANCE, FAIR, victories
from rules.peloponnesian.model.scenario import (
    MUTUAL_SURRENDER,
    SURRENDER,
    Measure,
    Requirement,
    Victory,
)
from rules.peloponnesian.position.victory import Goal, Part, measure
from rules.peloponnesian.view import WarView

_FEW_ENOUGH_TO_NAME = 4
_NARROW = 0.1


def aims_of(words: Words, seat: str, view: WarView | None = None) -> str:
    """A seat's ways to win, in a sentence: those in force in a game, or else those as written."""
    in_force = victories(view.war) if view else words.scenario.victories
    ways = [_condition(words, victory) for victory in in_force if victory.seat == seat]
    wins = "win" if words.powers_of(seat)[1:] else "wins"
    if not ways:
        return f"**{capital(words.seat(seat))}** can only deny the others a win."
    return f"**{capital(words.seat(seat))}** {wins} if {'; or if '.join(ways)}."


def added_aims(words: Words) -> str:
    """The ways to win that the house rule for balance adds, if the scenario has one."""
    if (balance := words.scenario.balance) is None:
        return ""
    ways = (f"{words.seat(v.seat)} if {_condition(words, v)}" for v in balance.victories)
    return f"With the house rule `{BALANCE}` set to `{FAIR}`, these also win: {'; '.join(ways)}."


def _condition(words: Words, victory: Victory) -> str:
    own = tuple(words.powers_of(victory.seat))
    return listing(_requirement(words, need, own) for need in victory.needs)


def _requirement(words: Words, need: Requirement, own: tuple[str, ...] = ()) -> str:
    """As a clause: "Sparta controls 2 of Athens, Thebes, Corinth and Argos"."""
    several = len(need.powers) > 1
    who = ("they" if several else "it") if need.powers == own else words.powers(need.powers)
    bound = "or less" if need.at_most else "or more"
    if need.area:
        return f"{who} {'control' if several else 'controls'} {_holdings(words, need)}"
    if need.measure is Measure.TREASURY:
        return f"{who} {'hold' if several else 'holds'} {talents(need.target)} {bound}"
    whose = listing(map(words.adjective, need.powers))
    return f"{whose} Bellicosity is {need.target} {bound}"


def _holdings(words: Words, need: Requirement) -> str:
    assert need.area
    spaces, name = need.area.spaces, words.safe(need.area.name)
    if need.at_most:
        return f"at most {counted(need.target, 'space')} in {name}"
    if len(spaces) > _FEW_ENOUGH_TO_NAME:
        every = "all " if need.target == len(spaces) else ""
        return f"{every}{counted(need.target, 'space')} of {name}"
    if need.target in (1, len(spaces)):
        return words.places(spaces, "or" if need.target == 1 else "and")
    return f"{need.target} of {words.places(spaces)}"


def progress(view: WarView, seat: str) -> str:
    """Each part of each of a seat's conditions, with its present value."""
    words = Words(view.scenario)
    return lines(*(_goal(words, goal) for goal in view.goals if goal.victory.seat == seat))


def _goal(words: Words, goal: Goal) -> str:
    parts = [_part(words, part) for part in goal.parts]
    if len(parts) == 1:
        return bullets(parts)
    title = capital(words.safe(goal.victory.title))
    return lines(f"- {title}, with all of these at once:", *(f"  - {part}" for part in parts))


def _part(words: Words, part: Part) -> str:
    need = part.requirement
    value = f"now **{number(part.value)}**"
    if need.area and not need.at_most:
        value = f"**{part.value} of {need.target}**"
        value += f" ({words.places(part.spaces)})" if part.spaces else ""
    gains = ", counting only gains" if part.gains_only else ""
    return f"{'✅' if part.met else '⬜'} {capital(_requirement(words, need))}{gains}: {value}"


def wanted(view: WarView, seat: str) -> dict[str, int]:
    """The spaces whose capture would count towards a seat's victory, and how many more it needs."""
    spaces: dict[str, int] = {}
    parts = (part for goal in view.goals if goal.victory.seat == seat for part in goal.parts)
    for part in sorted(parts, key=lambda part: part.value - part.requirement.target):
        need = part.requirement
        if need.area and not need.at_most and not part.met:
            spaces |= {
                s: need.target - part.value for s in need.area.spaces if s not in part.spaces
            }
    return spaces


def lead(view: WarView) -> str:
    """Who has won or is ahead, and why."""
    words, war = Words(view.scenario), view.war
    if view.verdict:
        return lines(f"🏁 **{_result(words, view.verdict)}.**", _reason(view, view.verdict))
    ways = {aim: headway(war, aim) for aim in aims(war)}
    most = max(ways.values(), default=Fraction(0))
    if not most:
        return "**Nobody is ahead:** no side is nearer to a victory than when the war began."
    nearest = {aim.seat: aim for aim in reversed(ways) if ways[aim] == most}
    if len(nearest) > 1:
        return "**Nobody is ahead:** the foremost sides have come equally far towards a victory."
    ((seat, aim),) = nearest.items()
    parts = [measure(war, need) for need in aim.needs]
    own = tuple(words.powers_of(seat))
    if any(victory.needs == aim.needs for victory in victories(war)):
        why = listing(
            f"{_requirement(words, p.requirement, own)} (now **{number(p.value)}**)" for p in parts
        )
    else:
        loser = aim.needs[0].powers[0]
        why = f"{words.power(loser)} surrenders, at Bellicosity 0 (now **{parts[0].value}**)"
    stands, they = ("are", "They win") if own[1:] else ("is", "It wins")
    rival = max((other for other in ways if other.seat != seat), key=ways.__getitem__, default=None)
    against = f" against {percent(ways[rival])} for {words.seat(rival.seat)}" if rival else ""
    how = "narrowly ahead" if rival and most - ways[rival] < _NARROW else "ahead"
    return sentences(
        f"**{capital(words.seat(seat))} {stands} {how}**,"
        f" {percent(most)} of the way to a victory{against}.",
        f"{they} if {why}.",
        _ground(words, view, seat),
    )


def _ground(words: Words, view: WarView, leader: str) -> str:
    """The map misleads when a side that is behind has spread the most."""
    gains = Counter[str]()
    for power in view.scenario.powers.values():
        gains[power.seat] += view.powers[power.id].spaces - len(power.spaces)
    seat, gained = gains.most_common(1)[0]
    if gained <= max(gains[leader], 0):
        return ""
    has = "have" if words.powers_of(seat)[1:] else "has"
    return f"{capital(words.seat(seat))} {has} gained more ground, but not what wins the war."


def _result(words: Words, verdict: Verdict) -> str:
    if verdict.winners:
        return f"Victory for {listing(map(words.seat, verdict.winners))}"
    bystanders = words.safe(words.scenario.bystanders)
    return f"Nobody wins but {bystanders}" if bystanders else "Nobody wins"


def announce(view: WarView, verdict: Verdict) -> str:
    scenario, words = view.scenario, Words(view.scenario)
    text = [f"## 🏁 {_result(words, verdict)}", _reason(view, verdict)]
    for seat in scenario.seats:
        if seat.id not in verdict.winners and (parts := progress(view, seat.id)):
            text += [f"**How near {words.seat(seat.id)} came**", parts]
    if scenario.surrender:
        wills = (f"{words.side(power.id)} {power.bellicosity}" for power in view.powers.values())
        text.append(f"Bellicosity at the end, where 0 means surrender: {', '.join(wills)}.")
    return lines(*text, block_quote(*paragraphs(scenario.epilogue(verdict))))


def _reason(view: WarView, verdict: Verdict) -> str:
    words = Words(view.scenario)
    if verdict.condition == MUTUAL_SURRENDER:
        return f"In turn {view.turn} every side surrenders, worn out by the war."
    if verdict.condition == SURRENDER:
        beaten = [p.id for p in view.scenario.powers.values() if p.seat not in verdict.winners]
        whose = f"the surrender of {words.powers(beaten)}" if verdict.winners else "a surrender"
        return f"The war ends in turn {view.turn}, with {whose}."
    if not verdict.winners:
        return f"Turn {view.turn} has ended with no side at its goal, so every player loses."
    won = [goal for goal in view.goals if goal.met and goal.victory.seat in verdict.winners]
    return lines(
        *(
            f"**{capital(words.safe(goal.victory.title))}**, in turn {view.turn}:\n"
            + bullets(_part(words, part) for part in goal.parts)
            for goal in won
        )
    )
