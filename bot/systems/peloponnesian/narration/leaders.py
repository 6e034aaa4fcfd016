"""Leaders, the order of play, auguries and passing."""

from bot.systems.peloponnesian.narration.account import Account, Weight, tell
from bot.systems.peloponnesian.words import number, summed
from bot.table.wording import sentences, shown
from rules.peloponnesian.model import events as ev
from rules.peloponnesian.model.terms import PassReason

_WHY_PASSED = {
    PassReason.CHOICE: "{} passes",
    PassReason.AUGURIES: "{} must pass: the omens are bad",
    PassReason.NO_LEADER: "{} must pass: no leader is left",
    PassReason.NO_TROOPS: "{} must pass: it can pay no fresh troops",
}


@tell.register
def _drawn(event: ev.LeaderDrawn, account: Account) -> None:
    words, leader = account.words, account.words.leader(event.leader)
    lot = shown(event.roll) if event.roll else ""
    account.aside(sentences(f"{words.power(event.power)} draws {leader}", lot))
    account.note(f"{leader} has {words.ratings(event.leader)}.")
    city = words.place(words.scenario.leaders[event.leader].city)
    if account.untold and isinstance(account.untold[0], ev.BattleFought):
        account.line(f"{leader} hurries to the defence of {city}.")
    elif event.space:
        account.note(f"He takes command at {words.place(event.space)}.")
    elif event.exiled:
        account.say(f"The enemy holds {city}, so {leader} must start elsewhere.")
    else:
        account.say(f"The enemy holds {city}, so {leader} sits this turn out.")


@tell.register
def _stationed(event: ev.LeaderStationed, account: Account) -> None:
    words = account.words
    account.say(f"{words.leader(event.leader)} takes command at {words.place(event.space)}.")


@tell.register
def _order(event: ev.TurnOrderSet, account: Account) -> None:
    words = account.words

    def claim(leader: str | None) -> str:
        if leader is None:
            return "no leader"
        return f"{words.leader(leader)}, strategy {number(words.scenario.leaders[leader].strategy)}"

    first, *rest = event.order
    years = words.years(account.after.turn)
    if account.after.turn > 1:
        opens = f"opens the campaign of {years}" if years else "moves first"
        account.lead(Weight.MARCH, f"{words.subject(first)} {opens}")
    else:
        account.lead(Weight.OPENING, "The war begins")
    account.aside(
        f"{words.power(first)} moves first, then {', then '.join(map(words.power, rest))}"
    )
    if event.tie_breaks:
        dice = ", ".join(f"{words.side(t.power)} {shown(t.roll)}" for t in event.tie_breaks)
        account.aside(f"tie-break: {dice}")
    claims = zip(event.order, event.leaders, strict=True)
    account.note(
        f"The order of play: {'; '.join(f'{words.side(p)} ({claim(led)})' for p, led in claims)}."
    )


@tell.register
def _summoned(event: ev.Summoned, account: Account) -> None:
    words, leader = account.words, account.words.leader(event.leader)
    price = words.scenario.reinforcements[event.leader].vp_cost
    account.lead(Weight.SETBACK, f"{account.actor(event.power)} summons {leader}")
    account.say(f"📯 **{leader}** comes to {words.place(event.space)}.")
    account.aside(f"{number(price)} victory points, which are only for honour")
    account.note(f"{leader} has {words.ratings(event.leader)}.")


@tell.register
def _auguries(event: ev.AuguriesTaken, account: Account) -> None:
    roll = summed(event.roll, event.modifiers)
    account.aside(f"omens {roll}, {'good' if event.good else 'bad'}")
    account.note(f"Omens are bad on {event.fails_on} or more.")


@tell.register
def _passed(event: ev.Passed, account: Account) -> None:
    account.lead(Weight.PASS, _WHY_PASSED[event.reason].format(account.actor(event.power)))
    if event.reason is PassReason.CHOICE:
        account.aside("no more marches this turn")


@tell.register
def _feud(event: ev.FeudDeclared, account: Account) -> None:
    words, partner = account.words, account.words.power(event.partner)
    account.lead(Weight.REVOLT, f"{account.actor(event.power)} turns on {partner}")
    account.line(
        f"💥 **{words.subject(event.power)} turns on {partner}** over {words.place(event.space)}."
        " The partners are enemies until the turn ends."
    )
