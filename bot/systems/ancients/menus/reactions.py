"""The panels that interrupt a combat: meeting an attack, flags, retreats and a leader's flight."""

from dataclasses import replace

from bot.systems.ancients import hand
from bot.systems.ancients.menus import labels
from bot.systems.ancients.menus.choices import asking, choice
from bot.systems.ancients.odds import fights
from bot.systems.ancients.words import Words
from bot.systems.menus import MOST_BUTTONS, Numbers, in_number_order
from bot.table.menus import Menu, Picker
from bot.table.wording import bullets
from rules.ancients.advice.odds import odds, odds_of
from rules.ancients.combat.combat import battle_back, fight
from rules.ancients.combat.leader_checks import escapes
from rules.ancients.combat.retreat import left_behind
from rules.ancients.combat.strikes import strike
from rules.ancients.model import actions
from rules.ancients.model.events import Blow
from rules.ancients.model.state import Stage
from rules.ancients.view import BattleView
from rules.core import Decision


def reaction(view: BattleView, decision: Decision) -> Menu:
    """One tap answers it."""
    answers = list(decision.actions)
    if decision.kind == Stage.ESCAPE:
        ways = escapes(view, view.stack[-1].at)
        answers.sort(key=lambda way: (ways[way].dice, way.args[0] not in view.units))
    choices = [choice(view, action, commits=True) for action in answers]
    numbers = Numbers()
    choices = [numbers.by_place([each])[0] if each.origin else each for each in choices]
    if len(choices) > MOST_BUTTONS:
        return Menu(asking(view), [Picker("Choose a hex…", choices)])
    wordings = [labels.wording(Words(view.scenario), view, action) for action in answers]
    return Menu(asking(view, bullets(str(w) for w in wordings if w.detail)), buttons=choices)


def defence(view: BattleView, decision: Decision) -> Menu:
    words, source, target = Words(view.scenario), fight(view).attacker, fight(view).target
    standing = odds(view, source, target)
    ways = [f"- **Stand**: the enemy has {fights.in_brief(words, standing)}."]
    if standing.reply and standing.holds:
        ways[0] += f" If you hold, you have {fights.in_brief(words, standing.reply)}."
    if actions.EVADE in decision.actions:
        evading = fights.in_brief(words, odds(view, source, target, evading=True))
        then = "lose the unit, for no banner" if left_behind(view, target) else "do not reply"
        ways.append(f"- **Evade**: the enemy has {evading}. You fall back, and {then}.")
    if actions.STRIKE in decision.actions:
        first = odds_of(view, strike(view, Blow.FIRST_STRIKE, target, source))
        ways.append(
            f"- **First Strike**: spend the card to roll {fights.in_brief(words, first)},"
            " before the enemy rolls, instead of battling back."
        )
    choices = [choice(view, action, commits=True) for action in decision.actions]
    return Menu(asking(view, *ways), buttons=choices)


def reply(view: BattleView, decision: Decision) -> Menu:
    chance = fights.in_brief(Words(view.scenario), odds_of(view, battle_back(view)))
    choices = [choice(view, action, commits=True) for action in decision.actions]
    return Menu(asking(view, f"You would have {chance}."), buttons=choices)


def discard(view: BattleView, decision: Decision) -> Menu:
    numbers = {card.value: number for card, number in hand.numbers(view).items()}
    cards = [replace(choice(view, a), number=numbers.get(a.args[0], 0)) for a in decision.actions]
    return Menu(asking(view), [Picker("Discard…", in_number_order(cards))])
