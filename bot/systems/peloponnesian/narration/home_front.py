"""Revenue, the will to fight, surrender and the end of a turn."""

from bot.systems.peloponnesian.narration.post import Post, tell
from bot.systems.peloponnesian.words import additions, number, signed, talents
from bot.table.wording import capital, counted
from rules.peloponnesian.model import events as ev


@tell.register
def _revenue(event: ev.RevenueCollected, post: Post) -> None:
    lost = f", less {number(event.penalty)} for the helots" if event.penalty else ""
    post.line(
        f"{post.words.subject(event.power)} collects **{talents(event.talents)}**"
        f" ({counted(event.spaces, 'space')} × {event.rate}{lost}),"
        f" and has {number(post.after.powers[event.power].treasury)}."
    )


@tell.register
def _bellicosity(event: ev.BellicosityAdjusted, post: Post) -> None:
    working = f"{event.before}{additions(event.modifiers)} → " if event.modifiers else "stays at "
    post.line(
        f"{capital(post.words.whose(event.power))} Bellicosity{':' if event.modifiers else ''}"
        f" {working}**{event.after}**. Its SCI was {signed(event.sci)},"
        f" with {counted(event.troubled, 'troubled space')}."
    )
    stakes = "At 0 a side surrenders." if post.words.scenario.surrender else ""
    post.explain(
        "Bellicosity is the will to fight, from 0 to 12. It falls by all of a negative SCI (the"
        " turn's run of success) or rises by half of a positive one, and falls by 1 for every ten"
        f" troubled spaces (ravaged, captured or in revolt). {stakes}".strip()
    )


@tell.register
def _surrendered(event: ev.Surrendered, post: Post) -> None:
    why = "the enemy holds its home" if event.occupied else "it has no will left to fight"
    post.line(f"🏳️ **{post.words.subject(event.power)} surrenders:** {why}.")


@tell.register
def _recovered(event: ev.RavagesCleared, post: Post) -> None:
    post.line(f"The ravaged land recovers: {post.words.places(event.spaces, most=6)}.")


@tell.register
def _feud_ended(event: ev.FeudEnded, post: Post) -> None:
    post.line(f"{capital(post.words.powers(event.partners))} are partners again.")
