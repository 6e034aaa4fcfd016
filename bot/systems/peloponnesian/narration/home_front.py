"""Revenue, the will to fight, surrender and the end of a turn."""

from bot.systems.peloponnesian.narration.account import Account, Weight, tell
from bot.systems.peloponnesian.words import additions, number, signed, talents
from bot.table.wording import counted
from rules.core.names import capital
from rules.peloponnesian.model import events as ev


@tell.register
def _revenue(event: ev.RevenueCollected, account: Account) -> None:
    words, run = account.words, account.run(event)
    account.aside(", ".join(f"{words.side(e.power)} {signed(e.talents)}" for e in run) + " talents")
    for each in run:
        lost = f", less {number(each.penalty)} for the helots" if each.penalty else ""
        account.note(
            f"{words.subject(each.power)} collects {talents(each.talents)}"
            f" ({counted(each.spaces, 'space')} × {each.rate}{lost}),"
            f" and has {number(account.after.powers[each.power].treasury)}."
        )


@tell.register
def _bellicosity(event: ev.BellicosityAdjusted, account: Account) -> None:
    words, run = account.words, account.run(event)
    wills = ", ".join(f"{words.side(each.power)} {_will(each)}" for each in run)
    most = min(
        run, key=lambda each: (each.after >= each.before, each.after == each.before, each.after)
    )
    if most.after == most.before:
        account.aside(f"the will to fight holds: {wills}")
    else:
        goes = "falls" if most.after < most.before else "rises"
        whose = capital(words.whose(most.power))
        account.lead(Weight.MARCH, f"{whose} will to fight {goes} to {most.after}")
        stakes = " At 0 a side surrenders." if words.scenario.surrender else ""
        account.line(f"The will to fight: {wills}.{stakes}")
    for each in run:
        sum_ = f"{each.before}{additions(each.modifiers)} → " if each.modifiers else "stays at "
        account.note(
            f"{capital(words.whose(each.power))} Bellicosity{':' if each.modifiers else ''}"
            f" {sum_}{each.after}. Its SCI was {signed(each.sci)},"
            f" with {counted(each.troubled, 'troubled space')}."
        )
    account.note(
        "Bellicosity is the will to fight, from 0 to 12. It falls by all of a negative SCI (the"
        " turn's run of success) or rises by half of a positive one, and falls by 1 for every ten"
        " troubled spaces (ravaged, captured or in revolt)."
    )


def _will(event: ev.BellicosityAdjusted) -> str:
    return (
        f"{event.before} → **{event.after}**" if event.after != event.before else str(event.after)
    )


@tell.register
def _surrendered(event: ev.Surrendered, account: Account) -> None:
    why = "the enemy holds its home" if event.occupied else "it has no will left to fight"
    news = f"{account.words.subject(event.power)} surrenders"
    account.lead(Weight.TURNING_POINT, news)
    account.line(f"🏳️ **{news}:** {why}.")


@tell.register
def _recovered(event: ev.RavagesCleared, account: Account) -> None:
    account.aside("ravaged land recovers")
    account.note(f"It was at {account.words.places(event.spaces)}.")


@tell.register
def _feud_ended(event: ev.FeudEnded, account: Account) -> None:
    account.line(f"{capital(account.words.powers(event.partners))} are partners again.")
