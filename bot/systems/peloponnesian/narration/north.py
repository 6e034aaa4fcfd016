"""The northern states, which join the war and may leave it."""

from bot.systems.peloponnesian.narration.account import Account, Weight, tell
from bot.table.wording import counted, shown
from rules.peloponnesian.model import events as ev


@tell.register
def _north_joined(event: ev.NorthJoined, account: Account) -> None:
    words = account.words
    news = f"{words.northerners()} join {words.power(event.power)}"
    account.lead(Weight.ALLIANCE, news)
    account.line(f"📯 **{news}**, with {counted(len(event.spaces), 'space')}.")
    why = f"The fall of {words.place(event.trigger)} wins them over. " if event.trigger else ""
    account.note(f"{why}They bring {words.places(event.spaces)}.")
    account.holders |= dict.fromkeys(event.spaces, event.power)


@tell.register
def _north_rolled(event: ev.NorthRolled, account: Account) -> None:
    words = account.words
    deed = "leave" if event.leaves else "stay with"
    account.aside(f"{words.northerners()} {deed} {words.power(event.power)} {shown(event.roll)}")
    account.note(f"They leave on {event.leaves_on} or more.")


@tell.register
def _north_left(event: ev.NorthLeft, account: Account) -> None:
    words = account.words
    news = f"{words.northerners()} desert {words.power(event.power)}"
    account.lead(Weight.ALLIANCE, news)
    account.line(f"**{news}**, and take {counted(len(event.spaces), 'space')} out of the war.")
    account.note(f"Neutral again: {words.places(event.spaces)}.")
    account.holders |= dict.fromkeys(event.spaces)
