"""What a draft could set off, in a line for each table and one for the spread."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from bot.systems.peloponnesian.words import Words
from bot.systems.words import percent
from bot.table.wording import lines
from rules.core import Action
from rules.peloponnesian.advice import unrest
from rules.peloponnesian.advice.forecast import outlook
from rules.peloponnesian.advice.unrest import TableRoll
from rules.peloponnesian.model.actions import INCITE, MARCH, PASS
from rules.peloponnesian.view import WarView


def set_off(before: WarView, actions: Sequence[Action], after: WarView) -> Iterator[str]:
    """`after` is as far as the actions go without dice."""
    words, war, power = Words(before.scenario), after.war, before.asked or ""
    aims = [a.args[0] for a in actions if a.verb in ("objective", "attack")]
    aim = before.operation.objective if before.operation else next(iter(aims), "")
    if begun := list(unrest.rolls_begun(before.war, war)):
        yield from (_table(words, "It sets", roll) for roll in begun)
    elif actions[-1] == INCITE:
        war = unrest.risen(war, aim, power)
        if roll := unrest.roll_due(war):
            yield _table(words, f"If {words.place(aim)} revolts, that sets", roll)
    elif actions[-1] in (MARCH, PASS) and not after.verdict:
        for space, taker in _at_stake(after, aim if actions[-1] == MARCH else None):
            if roll := unrest.roll_due(unrest.taken(war, space, taker)):
                yield _table(words, f"If {words.place(space)} falls, that sets", roll)
    if actions[-1] in (MARCH, INCITE, PASS) and not after.verdict:
        spread = unrest.spread_odds(war)
        if spread and (actions[-1] == PASS or spread != unrest.spread_odds(before.war)):
            how = f"If {words.place(aim)} revolts" if actions[-1] == INCITE else "As things stand"
            yield lines(f"🔥 {how}, rebellion could spread to:", _chances(words, spread))


def _at_stake(view: WarView, only: str | None) -> list[tuple[str, str]]:
    """The spaces that this turn's fighting could take, each with the power that would."""
    war, ahead = view.war, outlook(view.war, only)
    stakes = [(siege.space, siege.power) for siege in ahead.sieges if siege.chance]
    for battle in ahead.battles:
        for side, wins in zip(battle.sides, battle.wins, strict=True):
            space, power = side[0].space, side[0].power
            contested = space == battle.site and war.enemies_in(space, power)
            if wins and contested and not war.fortified(space):
                stakes.append((space, power))
    return [
        (space, power)
        for space, power in dict.fromkeys(stakes)
        if only in (None, space) and war.controller(space) not in war.friends(power)
    ]


def _table(words: Words, cause: str, roll: TableRoll) -> str:
    chain = " That could set off another." if roll.chains else ""
    heading = f"🔥 {cause} off a roll for {words.safe(roll.table.title)}.{chain}"
    return lines(heading, _chances(words, roll.chances))


def _chances(words: Words, chances: Mapping[str, Fraction] | Mapping[str | None, Fraction]) -> str:
    """The likeliest first, and those with the same chance together."""
    alike: dict[str, list[str]] = defaultdict(list)
    for space, chance in sorted(chances.items(), key=lambda item: -item[1]):
        alike[percent(chance)].append(words.place(space) if space else "nowhere")
    return "-# " + " · ".join(f"{', '.join(names)} **{each}**" for each, names in alike.items())
