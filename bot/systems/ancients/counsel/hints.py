"""A good move in a battle: what it is, what it is for, and its chances."""

from collections import Counter
from collections.abc import Sequence

from bot.systems.ancients import hand
from bot.systems.ancients.counsel.threats import worries
from bot.systems.ancients.danger import as_drafted
from bot.systems.ancients.menus import labels
from bot.systems.ancients.menus.choices import gap
from bot.systems.ancients.odds import fights
from bot.systems.ancients.words import Words
from bot.systems.rehearsal import Rehearsal
from bot.systems.words import about
from bot.table.advice import Advice
from bot.table.wording import counted, dotted, sentences
from rules.ancients import Ancients, BattleView
from rules.ancients.advice.dangers import Danger, Stake
from rules.ancients.advice.odds import Odds, likeliest, odds, odds_of
from rules.ancients.combat.combat import battle_back, fight
from rules.ancients.combat.strikes import strike
from rules.ancients.model.actions import (
    BATTLE_BACK,
    BATTLES,
    EVADE,
    HOLD,
    LEADER,
    OFF_BOARD,
    STAND,
    STRIKE,
)
from rules.ancients.model.cards import CARDS, Card
from rules.ancients.model.events import Blow
from rules.ancients.model.hexes import NEIGHBOURS, Hex
from rules.ancients.model.state import Stage
from rules.ancients.position.banners import still_needed
from rules.ancients.position.losses import would_loot
from rules.core import Action
from rules.core.names import capital, listing

NO_DICE = "no dice are rolled"
_MOST_NAMED = 4
_WORTH_SAYING = 0.1
"""A chance, or a change in one."""
_COMMAND = Stage.CARD, Stage.ORDER, Stage.MOVE, Stage.SECOND_MOVE
_HOLDS = {
    Stage.ADVANCE: "Do not advance",
    Stage.RIDE_ON: "Ride no further",
    Stage.BATTLE_BACK: "Do not battle back",
    Stage.BONUS: "Make no second attack",
}
_REASONS = {
    "place": "A reserve comes on free, before your card.",
    "rally": "A unit with more blocks is further from giving up a banner.",
    "done": "You run no more risk of a battle back, and keep your line as it is.",
    "hold": "The unit keeps its place in your line.",
    "advance": "It takes the ground that you have won, and may earn a second attack.",
    "ride": "Cavalry that rides on can choose where to strike next.",
    "stand": "If the unit holds its ground, it battles back.",
    "evade": "The attacker hits only on the unit's own symbol, and its flags do nothing.",
    "strike": "Your unit rolls first, and may stop the attack before it begins.",
    "battle": "It is a free blow at the attacker.",
    "trample": "The order of a rampage decides who is lost first.",
    "discard": "The rest of your hand can do more on this field.",
}


def advise(view: BattleView, actions: Sequence[Action]) -> Advice:
    """Reserves come before the turn that matters. In a combat, the first answer matters most."""
    plan, told = Rehearsal(Ancients(view.scenario), view, view.stack[-1].seat), list[Advice]()
    for index, action in enumerate(actions):
        words, now = Words(view.scenario), plan.view
        if now.stack[-1].stage in _COMMAND and action.verb != "place":
            turn = _turn(words, now, actions[index:])
            return turn._replace(move=sentences(*(each.move for each in told), turn.move))
        if not (told and plan.decision and plan.decision.forced):
            told.append(_answer(words, now, action))
        plan.take(action)
    return Advice(sentences(*(each.move for each in told)), told[0].reason, told[-1].chances)


def _answer(words: Words, view: BattleView, first: Action) -> Advice:
    if first.verb in BATTLES:
        source, target = first.args
        move = f"{fights.clash(words, view, source, target)}."
        reason = _blow(words, view, likeliest(view, source, target))
        return Advice(move, reason, fights.with_reply(words, view, source, target))
    label, detail = labels.wording(words, view, first)
    if first == HOLD:
        label = _HOLDS.get(view.stack[-1].stage, label)
    if first.verb in ("rally", "discard", "trample") and first.args != ("random",):
        label = f"{capital(first.verb)} {label}"
    chances = _reaction(words, view, first) or dotted(detail, "" if "%" in detail else NO_DICE)
    return Advice(f"{label}.", _reason(view, first), chances)


def _reason(view: BattleView, action: Action) -> str:
    """For an answer in the midst of a combat."""
    task = view.stack[-1]
    match action:
        case ("ignore", ("0",)):
            return "Giving ground takes the unit further from this fight."
        case ("ignore", (count,)):
            holds = int(count) == task.flags
            return _REASONS["stand"] if holds else "Each flag ignored shortens the retreat."
        case ("escape", (end,)) if end == OFF_BOARD:
            return "He is lost to this battle, but the enemy cannot kill him."
        case ("escape", (end,)):
            joins = end in view.units
            return "With a unit he is far safer." if joins else "It keeps him on the field."
        case ("retreat" | "evade", (end, *_)):
            if not view.in_contact(end, task.seat):
                return "It leaves the unit out of contact with the enemy."
            friends = [near for near in NEIGHBOURS[end] if view.holder(near) == task.seat]
            if set(friends) - {task.at}:
                return "It keeps the unit beside friends, who support it."
            return "It keeps the unit close enough to strike back."
    return _REASONS[action.verb]


def _reaction(words: Words, view: BattleView, action: Action) -> str:
    if action == BATTLE_BACK:
        return fights.in_brief(words, odds_of(view, battle_back(view)))
    if action not in (STAND, EVADE, STRIKE):
        return ""
    source, target = fight(view)[:2]
    if action == STRIKE:
        first = odds_of(view, strike(view, Blow.FIRST_STRIKE, target, source))
        return f"you have {fights.in_brief(words, first)}"
    return f"the enemy has {fights.in_brief(words, odds(view, source, target, action == EVADE))}"


def _blow(words: Words, view: BattleView, chance: Odds) -> str:
    planned = chance.strike
    target, defender = words.piece(view, planned.target), planned.defender
    at_him = chance.leader_killed >= max(_WORTH_SAYING, float(chance.destroyed) / 3)
    if planned.leader and (defender is None or at_him):
        return f"It is a chance to kill {words.leader(planned.leader)}."
    assert defender
    if chance.destroyed >= _WORTH_SAYING:
        wins = view.troop(defender).banners >= still_needed(view, planned.unit.seat)
        left = counted(defender.blocks, "block")
        return f"It could finish {target} ({left}), for {'the battle' if wins else 'a banner'}."
    if planned.blow is Blow.FIRE:
        return f"Shooting wears down {target}, who cannot battle back."
    if planned.evading:
        return f"It drives off {target}, who will probably evade and so not battle back."
    return f"It wears down {target}, with {float(chance.expected_hits):.1f} hits to expect."


def _turn(words: Words, view: BattleView, actions: Sequence[Action]) -> Advice:
    """A card, or what is left of one, as far as its first blow."""
    seat = view.stack[-1].seat
    opening = next((action for action in actions if action.verb in BATTLES), None)
    actions = actions[: actions.index(opening)] if opening else actions
    plan, moves = Rehearsal(Ancients(view.scenario), view, seat), []
    for action in actions:
        if action.verb == "move":
            moves.append(f"{words.piece(plan.view, *labels.piece_of(action))} → {action.args[1]}")
        plan.take(action)
    card = next((Card(action.args[0]) for action in actions if action.verb == "card"), None)
    blows, after = _best_blows(plan, opening), as_drafted(view, actions)
    if card and not (actions[1:] or plan.decision):
        effect = words.safe(hand.effect(view, seat, card))
        return Advice(f"Play **{CARDS[card].title}**.", effect, "the dice say whom it orders")
    steps = [f"play **{CARDS[card].title}**"] if card else []
    steps += [f"move {listing(moves, most=_MOST_NAMED)}"] if moves else []
    steps += [_battles(words, plan.view, blows)] if blows else []
    risks = worries(after, seat)
    chances = dotted(fights.in_brief(words, blows[0]) if blows else "", _risks(words, after, risks))
    move = capital("; ".join(steps if steps[1:] or not card else [*steps, "move nobody"]))
    reason = _purpose(words, view, after, actions, blows, risks)
    return Advice(f"{move or 'Move no further'}.", reason, chances or NO_DICE)


def _best_blows(plan: Rehearsal[BattleView], opening: Action | None) -> list[Odds]:
    """For each unit that could then battle, its most telling blow. The opening one is first."""

    def promise(chance: Odds) -> tuple[float, float]:
        return float(chance.destroyed + chance.leader_killed), float(chance.expected_hits)

    every = (likeliest(plan.view, *action.args) for action in plan.offered(*BATTLES))
    first = [likeliest(plan.view, *opening.args)] if opening else []
    best: dict[Hex, Odds] = {}
    for chance in [*first, *sorted(every, key=promise, reverse=True)]:
        best.setdefault(chance.strike.source, chance)
    return list(best.values())


def _battles(words: Words, view: BattleView, blows: Sequence[Odds]) -> str:
    first, *others = (each.strike for each in blows)
    verb = "shoot at" if first.blow is Blow.FIRE else "attack"
    then = f" ({listing(each.source for each in others)} can battle next)" if others else ""
    return f"{verb} {words.piece(view, first.target)} from {first.source}{then}"


def _at_stake(words: Words, view: BattleView, danger: Danger) -> str:
    match danger.stake:
        case Stake.BATTLE:
            return "the battle"
        case Stake.CAMP:
            return f"the camp at {danger.at}"
    return words.piece(view, danger.at, danger.stake is Stake.LEADER)


def _risks(words: Words, view: BattleView, risks: Sequence[Danger]) -> str:
    if not risks:
        return "" if view.verdict else "little risk of losing a unit next turn"
    each = (f"{about(risk.chance)} to lose {_at_stake(words, view, risk)}" for risk in risks)
    return f"{listing(each)} next turn"


def _purpose(
    words: Words,
    view: BattleView,
    after: BattleView,
    actions: Sequence[Action],
    blows: Sequence[Odds],
    risks: Sequence[Danger],
) -> str:
    seat = view.stack[-1].seat
    moves = [action.args for action in actions if action.verb == "move"]
    if after.verdict and seat in after.verdict.winners:
        return "It wins the battle outright."
    if camp := next((m[1] for m in moves if LEADER not in m and would_loot(view, seat, m[1])), ""):
        return f"It loots the camp at {camp}."
    if blows and blows[0].destroyed + blows[0].leader_killed >= 3 * _WORTH_SAYING:
        return _blow(words, after, blows[0])
    for was in worries(view, seat) if moves else ():
        left = max((risk.chance for risk in risks if risk.stake is was.stake), default=0)
        if was.chance - left >= _WORTH_SAYING:
            stake, chance = _at_stake(words, view, was), about(was.chance)
            return f"It lessens the risk of losing {stake}, which is {chance} as you stand."
    if blows:
        [(target, count)] = Counter(each.strike.target for each in blows).most_common(1)
        if count > 1:
            return f"It sets {count} units on {words.piece(after, target)}, so that hits add up."
        return _blow(words, after, blows[0])
    return _manoeuvre(view, moves)


def _manoeuvre(view: BattleView, moves: Sequence[Sequence[str]]) -> str:
    if not moves:
        return "You hold your ground, and draw a fresh card for one that can do little now."
    if all(LEADER in move for move in moves):
        return "A leader steadies the unit that he joins, and makes helmets hit for those near him."
    if sum(gap(view, end) - gap(view, start) for start, end, *_ in moves) < 0:
        return "It brings your units nearer to the enemy, ready to battle on a later card."
    return "It re-forms your line without offering battle yet."
