"""Each kind of post, laid out for the page."""

from collections.abc import Sequence

from bot.store.records import Notice, Status, Step, Table
from bot.table.core import history, seats
from bot.table.core.dice import spell
from bot.table.core.referee import Referee
from bot.table.core.sitting import Sitting
from bot.table.gm.rulings import Ruling
from bot.table.messages import Button
from bot.table.posting import verdict
from bot.table.watching import chronicle, story
from bot.table.watching.chronicle import Told
from bot.table.wording import dotted, lines, plain
from bot.web import public
from bot.web.contexts import Post, Roll
from bot.web.markup import html
from bot.web.pictures import map_url
from rules.core.names import capital


async def opening(sitting: Sitting, step: Step) -> list[Post]:
    text = lines(sitting.system.briefing(), seats.roster(sitting.table))
    return [_post(sitting.table, step, "opening", "The game begins", text)]


async def told(referee: Referee, sitting: Sitting, steps: Sequence[Step]) -> list[Post]:
    posts = await chronicle.read(referee, sitting, history.numbers(steps))
    return await referee.work_out(sitting.table, lambda: [_told(sitting, post) for post in posts])


async def turn(referee: Referee, sitting: Sitting, last: Step) -> list[Post]:
    table = sitting.table
    passage = await history.turn_to(referee, sitting, last)
    text = await referee.work_out(table, lambda: sitting.system.take_stock(passage))
    return [_post(table, last, "turn", "📜 The turn in brief", text)]


async def override(table: Table, ruling: Ruling, step: Step) -> list[Post]:
    return [_titled(table, step, "override", story.describe(table, ruling))]


async def notice(table: Table, notice: Notice, step: Step) -> list[Post]:
    buttons = [Button(*button) for button in notice.buttons]
    return [_post(table, step, "notice", "", notice.text)._replace(buttons=buttons)]


async def ending(referee: Referee, sitting: Sitting) -> list[Post]:
    table = sitting.table
    revealed = len(table.secrets) if table.status == Status.OVER else 0
    words = await verdict.compose(referee, sitting, sitting.head, revealed)
    return [_titled(table, sitting.head.step, "verdict", words.text)]


def untold(table: Table, step: Step, reference: str) -> list[Post]:
    text = f"⚠️ This post could not be written (reference `{reference}`)."
    return [_post(table, step, "story", plain(step.moment), text)]


def _told(sitting: Sitting, post: Sequence[Told]) -> Post:
    system, heading, parts = sitting.system, chronicle.heading(post), [each.part for each in post]
    view, last = post[-1].passage.after, post[-1].steps[-1]
    mattered = [
        line
        for part in parts
        for line in part.mattered or ["" if part.headline in heading else f"{part.headline}."]
    ]
    routine = [
        dotted(part.segment if len(parts) > 1 and not index else "", capital(line))
        for part in parts
        for index, line in enumerate(part.routine)
    ]
    mover = next((s.seat for each in post for s in each.steps if s.origin.chosen and s.seat), None)
    symbols = sitting.game.face_names  # Those are in the post, and their numbers mean nothing.
    kind = "spectacle" if parts[0].spectacle else "story"
    return _post(sitting.table, last, kind, heading, lines(*mattered))._replace(
        step=post[-1].step,
        moment=dotted(parts[-1].turn, parts[-1].segment),
        routine=html(lines(*routine, f"Step {post[-1].step}")),
        working=html(lines(*(capital(line) for part in parts for line in part.working))),
        colour=public.colour(system, view, mover) if mover else "",
        places=system.scene(view, post[-1].passage.events),
        weight=max(part.weight for part in parts),
        rolls=[
            Roll(r.number, r.label, "" if symbols else spell(r.faces), r.outcome)
            for each in post
            for r in each.rolls
        ],
    )


def _titled(table: Table, step: Step, kind: str, text: str) -> Post:
    title, _, rest = text.partition("\n")
    return _post(table, step, kind, title.removeprefix("## "), rest)


def _post(table: Table, step: Step, kind: str, headline: str, text: str) -> Post:
    number, picture = history.told_under(step), map_url(table, step.number)
    return Post(kind, number, step.moment, picture, html(headline), html(text, table))
