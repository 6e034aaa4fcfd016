"""What an overrule or a rewind does to the GM's earlier rulings, in words."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress

from bot.store.records import Step
from bot.table.core import settings
from bot.table.core.sitting import Sitting
from bot.table.wording import lines, plain
from rules.core import HouseRule
from rules.core.names import listing

_MOST_NAMED = 8


def of_rulings(before: Sequence[Step], after: Sequence[Step]) -> str:
    """The rolls and edits that are in force in only one of two lines of play."""
    was, now = _rulings(before), _rulings(after)
    gone, back = (
        listing((plain(name) for name, _ in only), most=_MOST_NAMED)
        for only in (was - now, now - was)
    )
    return lines(
        f"What the GM set for {gone} no longer stands." if gone else "",
        f"What the GM had set for {back} stands again." if back else "",
    )


def _rulings(steps: Sequence[Step]) -> Counter[tuple[str, object]]:
    rulings: Counter[tuple[str, object]] = Counter()
    for step in steps:
        rulings.update((f"roll #{roll.number}", roll.faces) for roll in step.rolls if roll.by_gm)
        if step.edit:
            rulings[f"{step.edit[0]} ({step.edit[1]})", step.edit] += 1
    return rulings


def of_house_rules(sitting: Sitting, restored: Mapping[str, str]) -> str:
    """A line for each house rule that would change if the table's gave way to these."""
    present = settings.house_rules(sitting.table)
    rules = {key: HouseRule(key, key, {}, "the default") for key in {**present, **restored}}
    # A rewind is the way out when the rules cannot be loaded.
    with suppress(Exception):
        rules |= {rule.key: rule for rule in sitting.game.house_rules}
    changes = (
        (rule.title, present.get(key, rule.default), restored.get(key, rule.default))
        for key, rule in rules.items()
    )
    return lines(
        *(
            f"The house rule “{plain(title)}” goes back: {plain(was)} → **{plain(now)}**."
            for title, was, now in changes
            if was != now
        )
    )
