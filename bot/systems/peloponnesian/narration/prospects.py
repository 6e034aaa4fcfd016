"""What a piece of news puts at stake: the fights to come, and the way to a victory."""

from bot.systems.peloponnesian.narration.account import Account
from bot.systems.peloponnesian.odds.fights import BEFORE_COMBAT, why_it_holds
from bot.systems.words import at_least, percent
from bot.table.wording import sentences
from rules.core.names import capital
from rules.peloponnesian.advice.aims import decisive
from rules.peloponnesian.advice.forecast import SiegeOdds, outlook
from rules.peloponnesian.combat.siege import must_besiege


def fights(account: Account, space: str, power: str) -> str:
    """In a few words, what an army that has just arrived faces if nobody moves again."""
    view, words = account.after, account.words
    if view.segment not in BEFORE_COMBAT or view.verdict:
        return ""
    ahead = outlook(view.war, space)
    sides = ((battle, battle.side_of(power)) for battle in ahead.battles)
    chances = [
        battle.wins[ours]
        for battle, ours in sides
        if any(stack[:2] == (power, space) for stack in battle.sides[ours])
    ]
    battles = f"A battle looms: {percent(chances[0])} to win it." if chances else ""
    if chances[1:]:
        battles = f"{len(chances)} battles loom: {percent(min(chances))} to win the hardest."
    siege = next((s for s in ahead.sieges if (s.space, s.power) == (space, power)), None)
    if siege is None:
        helpless = view.war.troops(space, power) and must_besiege(view.war, space, power)
        return sentences(battles, "He cannot besiege it." if helpless else "")
    seat = words.scenario.powers[power].seat
    wins = siege.chance and space in decisive(view.war, seat)
    return sentences(battles, _siege(account, siege), "**That would win the war.**" if wins else "")


def _siege(account: Account, siege: SiegeOdds) -> str:
    if siege.repulse:
        return f"A siege is hopeless: {why_it_holds(account.words, siege.repulse)}."
    chance = percent(siege.chance) if siege.exact else at_least(siege.chance)
    return f"{capital(chance)} to take it, for now." if chance else ""


def headway(account: Account) -> None:
    """Say how near a side now is to a victory that is won by places, if it has come nearer."""
    words = account.words
    # A house rule may have added ways to win in the meantime, or taken some away.
    earlier = {goal.victory.id: goal for goal in account.before.goals}
    for now in account.after.goals:
        was = earlier.get(now.victory.id, now)
        (before, *_), (part, *others) = was.parts, now.parts
        need = part.requirement
        counts_places = need.area and not need.at_most and not others
        if counts_places and before.value < part.value < need.target:
            side = capital(words.seat(now.victory.seat))
            account.line(f"🎯 {side}: **{part.value} of {need.target}** places to win.")
