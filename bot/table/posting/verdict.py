"""The words that end a game: who won, how the dice fell, and how to check them."""

from bot.store.records import Entry, Warrant
from bot.table.club import matches, ratings
from bot.table.core import history
from bot.table.core.referee import Referee
from bot.table.core.roll_log import list_rolls, log_hash
from bot.table.core.sitting import Sitting
from bot.table.core.threads import urgency_of
from bot.table.counsel import hints, luck
from bot.table.messages import Message
from bot.table.watching import export, story
from bot.table.wording import counted, lines


async def compose(referee: Referee, sitting: Sitting, entry: Entry, secrets: int) -> Message:
    """It reveals that many of the game's dice secrets."""
    table, games, last = sitting.table, referee.store.games, entry.step.number
    assert entry.step.result
    rulings = [override for override in await games.overrides(table.id) if override.step <= last]
    overrides = sum(ruling.warrant == Warrant.OFFICE for ruling in rulings)
    steps = await history.read_steps(referee, table.id, last)
    rolls_hash = await referee.work_through(
        table, lambda: log_hash(*list_rolls(steps, last)), urgency_of(table)
    )
    match, rows = await matches.after_the_verdict(referee, table)
    text = lines(
        story.verdict(sitting, entry, entry.step.result) + "\n",
        match,
        await ratings.after_game(referee, table.server, table.id) if table.rated else "",
        await luck.describe(referee, sitting, history.in_force(steps, last), urgency_of(table)),
        hints.taken(table),
        f"The GM made {counted(overrides, 'override')}."
        if overrides
        else "The GM made no overrides.",
        f"The players made {counted(len(rulings) - overrides, 'ruling')} among themselves."
        if len(rulings) > overrides
        else "",
        *(
            f"-# Dice secret, from roll #{secret.first_roll}: `{secret.key}`"
            for secret in table.secrets[:secrets]
        ),
        f"-# Roll log hash: `{rolls_hash}`",
        f"-# Record hash: `{await export.hash_at(referee, table, last)}`",
        "-# Anyone can check every roll and step with `/game export` and `keryx verify`.",
    )
    return Message(text, rows=rows, game=table.id)
