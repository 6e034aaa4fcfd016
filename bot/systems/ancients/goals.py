"""How each side wins, how near it is, and the verdict."""

from bot.systems.ancients.words import Words, commanders, fielded, out_of
from bot.systems.words import paragraphs
from bot.table.wording import block_quote, counted, lines, tenths
from rules.ancients.model.state import Fate, Position
from rules.ancients.model.terrain import Terrain
from rules.ancients.position.banners import account, progress, still_needed
from rules.ancients.position.victory import BANNERS, DEAD_HEAT, NO_ARMY, STALEMATE, SUDDEN_DEATH
from rules.ancients.view import BattleView
from rules.core import Verdict
from rules.core.names import capital, listing


def goal(words: Words, seat: str, position: Position | None = None) -> str:
    """How a side wins, to follow its name. Given a position, it leaves out prizes that are gone."""
    scenario = words.scenario
    enemy = scenario.armies[scenario.enemy_of(seat)]
    leaders = commanders(scenario, enemy.seat)
    leaders = [each for each in leaders if not position or each.name not in position.fates]
    camp = any(tile.terrain is Terrain.CAMP for tile in (position or scenario).tiles.values())
    vital = listing((words.safe(each.name) for each in leaders if each.sudden_death), "or")
    worths = [(troop.name, troop.banners) for troop in fielded(enemy)]
    worths += [(each.name, each.banners) for each in leaders if not each.sudden_death]
    prizes = [f"{words.safe(name)} {worth}" for name, worth in worths if worth != 1]
    if camp and (looting := scenario.looting) and looting.owner == enemy.seat and looting.banners:
        prizes.append(f"looting the camp {looting.banners}")
    return (
        f"win with **{counted(scenario.armies[seat].banners_to_win, 'banner')}**"
        + (f", or at once by killing **{vital}**" if vital else "")
        + (f". Special prizes: {', '.join(prizes)}." if prizes else ".")
    )


def score(words: Words, position: Position) -> str:
    return " · ".join(
        f"{words.side(seat)} {out_of(position.banners[seat], army.banners_to_win, '**')}"
        for seat, army in position.scenario.armies.items()
    )


def lead(words: Words, view: BattleView) -> str:
    """Who has won or is ahead, and why."""
    if verdict := view.verdict:
        won = f"{words.side(verdict.winners[0])} have won" if verdict.winners else "It is a draw"
        return f"🏁 **{won}.** {_why(words, view, verdict)}"
    ahead, behind = sorted(view.scenario.armies, key=lambda seat: -progress(view, seat))
    needs = (
        f"{words.side(ahead)} need {counted(still_needed(view, ahead), 'more banner')},"
        f" and {words.side(behind)} {still_needed(view, behind)}."
    )
    if not any(view.banners.values()):
        return "**Neither side is ahead:** no banner has been won."
    if progress(view, ahead) == progress(view, behind):
        return f"**Neither side is ahead:** each has the same share of its target. {needs}"
    return (
        f"**{words.side(ahead)} are ahead**, with {tenths(progress(view, ahead))} of their target"
        f" against {tenths(progress(view, behind))}. {needs}"
        if view.banners[behind]
        else f"**{words.side(ahead)} are ahead**, with the only banners so far. {needs}"
    )


def banners(words: Words, position: Position, seat: str) -> str:
    """Where each of a side's banners came from."""
    enemy = position.scenario.enemy_of(seat)
    units, leaders, camps, ruled = account(position, seat)
    lost = position.lost[enemy]
    ordinary = [code for code in lost if units.get(code) == lost.count(code)]
    parts = [f"{len(ordinary)} for {words.troops(enemy, ordinary)}"] if ordinary else []
    parts += [
        f"{won} for {words.troops(enemy, [code] * lost.count(code))}"
        for code, won in units.items()
        if code not in ordinary
    ]
    for name, won in leaders.items():
        fate = "death" if position.fates[name] is Fate.KILLED else "flight"
        parts.append(f"{won} for the {fate} of {words.safe(name)}")
    parts += [f"{won} for looting the camp at {at}" for at, won in camps.items()]
    if ruled:
        parts.append(f"{abs(ruled)} {'given' if ruled > 0 else 'withheld'} by the GM")
    return "; ".join(parts)


def announce(view: BattleView, verdict: Verdict) -> str:
    scenario, words = view.scenario, Words(view.scenario)
    winner = verdict.winners[0] if verdict.winners else None
    return lines(
        f"## 🏁 {words.side(winner)} win" if winner else "## 🏁 The battle is drawn",
        "" if verdict.condition == BANNERS else _why(words, view, verdict),
        f"Banners after {counted(view.turn, 'turn')}: {score(words, view)}.",
        *(
            f"- {capital(words.side(seat))}: {won}."
            for seat in scenario.armies
            if (won := banners(words, view, seat))
        ),
        block_quote(*paragraphs(scenario.epilogues.get(winner or "nobody", ""))),
    )


def _why(words: Words, view: BattleView, verdict: Verdict) -> str:
    scenario = words.scenario
    fallen = listing(
        words.safe(name)
        for name, fate in view.fates.items()
        if fate is Fate.KILLED and scenario.commanders[name].sudden_death
    )
    needed = max((view.army(seat).banners_to_win for seat in verdict.winners), default=0)
    return {
        BANNERS: f"They reached their target of {counted(needed, 'banner')}.",
        SUDDEN_DEATH: f"The death of {fallen} ended the battle at a stroke.",
        NO_ARMY: "Their enemy has no army left.",
        DEAD_HEAT: "Both sides won at the same instant, under the feet of the elephants.",
        STALEMATE: f"No banner was won for {counted(scenario.stalemate_turns, 'turn')}.",
    }[verdict.condition]
