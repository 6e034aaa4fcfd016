"""Each event of a battle in words."""

from bot.systems.ancients import rolls
from bot.systems.ancients.words import Words, out_of
from bot.table.wording import capital, counted, lines, shown
from rules.ancients.combat.strikes import ATTACKS, in_words
from rules.ancients.model import events as ev
from rules.ancients.model.cards import CARDS, Card
from rules.core import Event, GameEnded
from rules.core.names import listing

_MOTIONS = {
    ev.Motion.ADVANCE: "advance",
    ev.Motion.RIDE_ON: "ride on",
    ev.Motion.EVADE: "slip away",
    ev.Motion.RETREAT: "retreat",
}
_CAUSES = {
    ev.Cause.HITS: "",
    ev.Cause.RETREAT: " for want of room to retreat",
    ev.Cause.LOOTING: " to looting",
    ev.Cause.CRUSHED: " under the elephants' feet",
}
_ANNOUNCEMENTS = {
    ev.Blow.FIRE: ("🏹", "shoot at"),
    ev.Blow.ATTACK: ("⚔️", "attack"),
    ev.Blow.BONUS_ATTACK: ("⚔️", "press on with a bonus attack against"),
}
_STEADIED_BY = {
    "steadiness": "their steadiness",
    "leader": "their leader",
    "support": "friends beside them",
    "full strength": "their full strength",
    "elite": "their training",
}


def tell(words: Words, event: Event) -> str:
    """One event in words; nothing for one that the heading or the next event already tells."""
    told = (teller(words, event) for teller in (_cards, _movement, _combat, _beasts, _leaders))
    return next(filter(None, told), "")


def _cards(words: Words, event: Event) -> str:
    match event:
        case ev.CardsDrawn(seat, count):
            return f"{words.side(seat)} draw {counted(count, 'card')}."
        case ev.Reshuffled():
            return "The discards are shuffled back into the deck."
        case ev.ReservePlaced(unit, at):
            return f"🎺 Fresh {words.unit(unit)} come up from the reserve to {at}."
        case ev.CardPlayed(seat, card, acts_as, fallback):
            text = f"🃏 {words.side(seat)} play **{CARDS[card].title}**"
            if acts_as is not card:
                text += f", copying {CARDS[acts_as].title if acts_as else 'nothing'}"
            return text + (
                ". They have nobody whom it names, so it orders any one unit." if fallback else "."
            )
        case ev.CommandRolled(_, card, roll):
            gives = "gives a block back to" if card is Card.RALLY else "orders"
            return lines(
                f"They roll {rolls.faces(roll)}",
                f"-# Each class face {gives} a unit of that class, and each helmet suits any.",
            )
        case ev.Ordered(at, None, leader) if leader:
            return f"{words.leader(leader)} {at}"
        case ev.Ordered(at, unit, leader) if unit:
            return words.unit(unit, at) + (f" with {words.leader(leader)}" if leader else "")
        case ev.Rallied(at, unit):
            return f"{words.unit(unit, at)} rally to {counted(unit.blocks, 'block')}."
        case ev.CommandReduced(seat, command):
            return f"{words.side(seat)} hold only {counted(command, 'card')} from now on."
        case ev.CardDiscarded(seat, card, at_random):
            how = ", picked at random" if at_random else ""
            return f"🃏 {words.side(seat)} discard **{CARDS[card].title}**{how}."
    return ""


def _movement(words: Words, event: Event) -> str:
    match event:
        case ev.UnitMoved(motion, unit, start, path, leader, joined):
            company = f" with {words.leader(leader)}" if leader else ""
            company += f", joining {words.leader(joined)}" if joined else ""
            if motion is ev.Motion.MOVE:
                return f"{words.unit(unit, start)} → {path[-1]}{company}"
            return f"{words.unit(unit, start)} {_MOTIONS[motion]} to {path[-1]}{company}."
        case ev.LeaderMoved(motion, leader, start, path, joined):
            company = f", joining the {words.unit(joined)}" if joined else ""
            if motion is ev.Motion.MOVE:
                return f"{words.leader(leader)} {start} → {path[-1]}{company}"
            return f"{words.leader(leader)} escapes from {start} to {path[-1]}{company}."
        case ev.CampLooted(unit, at):
            return f"🔥 **The camp at {at} is looted** by {words.unit(unit)}."
    return ""


def _combat(words: Words, event: Event) -> str:
    match event:
        case ev.AttackDeclared(source, target, unit, defender, bonus) if defender:
            blow = ev.Blow.BONUS_ATTACK if bonus else ev.Blow.ATTACK
            return _announced(blow, words.unit(unit, source), words.unit(defender, target))
        case ev.EvadeDeclared(at, unit):
            face = rolls.named(words.scenario.armies[unit.seat].troops[unit.code].weight)
            return f"> {capital(words.unit(unit, at))} evade: only {face} faces can hit them."
        case ev.FirstStrikePlayed(_, unit):
            return f"> ⚡ {words.side(unit.seat)} play **First Strike**!"
        case ev.DiceRolled():
            return _roll(words, event)
        case ev.SavesRolled():
            saved = in_words(event.hits_saved, event.flags_saved).replace(",", " and")
            against = in_words(event.hits, event.flags).replace(",", " and")
            result = (
                f"the wall stops {saved}" if event.hits_saved or event.flags_saved else "none saved"
            )
            return (
                f"> 🧱 Saving throws against {against}, needing"
                f" {event.save_on}+: {shown(event.roll, '123456')} → {result}"
            )
        case ev.BlocksLost(at, unit, blocks, cause) if unit.blocks or cause is not ev.Cause.HITS:
            lost = counted(blocks, "block") + _CAUSES[cause]
            return f"{words.unit(unit, at)} lose {lost} ({unit.blocks or 'none'} left)."
        case ev.UnitDestroyed(at, unit):
            return f"💀 **{capital(words.unit(unit, at))} are destroyed.**"
        case ev.FlagsIgnored(at, unit, flags, reasons):
            why = listing(
                _STEADIED_BY.get(reason, f"the {reason}") for reason in dict.fromkeys(reasons)
            )
            return f"{words.unit(unit, at)} ignore {counted(flags, 'flag')}, thanks to {why}."
    return ""


def _beasts(words: Words, event: Event) -> str:
    """Elephants and war machines."""
    match event:
        case ev.RampageBegan(at, unit, hexes):
            whom = f"through {listing(hexes)}" if hexes else "with nobody in reach"
            return f"🐘 **{capital(words.unit(unit, at))} rampage** {whom}."
        case ev.RetreatBarred(at, unit, hexes):
            who = capital(words.unit(unit, at))
            return f"🐘 {who} find their way barred, and crush what stands at {listing(hexes)}."
        case ev.BattleBackDeclined(at, unit):
            return f"> {capital(words.unit(unit, at))} do not battle back, for fear of a rampage."
        case ev.UnitAbandoned(at, unit):
            return f"> The crews of the {words.unit(unit, at)} abandon them, for no banner."
    return ""


def _announced(blow: ev.Blow, unit: str, victim: str) -> str:
    mark, verb = _ANNOUNCEMENTS[blow]
    return f"{mark} **{capital(unit)}** {verb} **{victim}**."


def _roll(words: Words, event: ev.DiceRolled) -> str:
    roller = capital(words.unit(event.unit, event.source))
    if event.defender:
        victim, result = words.unit(event.defender, event.target), in_words(event.hits, event.flags)
    else:
        assert event.leader
        victim = words.leader(event.leader)
        victim += "" if event.blow is ev.Blow.ESCAPE else f" {event.target}"
        result = "he falls" if event.hits else "he is unhurt"
    # An attack on a unit was announced when it was declared. Only the roll names a lone leader.
    untold = event.blow is ev.Blow.FIRE or (event.blow in ATTACKS and not event.defender)
    deed = {
        ev.Blow.FIRE: "They roll",
        ev.Blow.BATTLE_BACK: f"🛡️ {roller} battle back with",
        ev.Blow.FIRST_STRIKE: f"{roller} strike first with",
        ev.Blow.ESCAPE: f"{roller} try to catch {victim} with",
        ev.Blow.TRAMPLE: "They trample on, rolling their swords again with",
        ev.Blow.RAMPAGE: f"They blunder into {victim} with",
    }.get(event.blow, f"{roller} roll")
    return lines(
        _announced(event.blow, roller, victim) if untold else "",
        f"> {deed} {words.dice(event.dice)}: {rolls.faces(event.roll)} → {result}",
        f"> -# {rolls.reasons(event.roll, event.readings)}",
    )


def _leaders(words: Words, event: Event) -> str:
    match event:
        case ev.LeaderChecked(_, leader, roll, killed):
            fatal = "a helmet kills" if len(roll.faces) == 1 else "two helmets kill"
            result = "he falls" if killed else "he lives"
            return f"> {words.leader(leader)} is at risk ({fatal}): {rolls.faces(roll)} → {result}"
        case ev.LeaderKilled(at, leader, trapped):
            how = ", with nowhere to run" if trapped else ""
            return f"☠️ **{words.leader(leader)} is killed** at {at}{how}."
        case ev.LeaderFled(leader, start):
            return f"🏃 **{words.leader(leader)} flees the field** from {start}."
        case ev.LeaderFreed(_, leader):
            return f"{words.leader(leader)} is now free to leave his guard."
        case ev.BannersWon(seat, banners, total):
            score = out_of(total, words.scenario.armies[seat].banners_to_win)
            return f"🏆 {words.side(seat)} win {counted(banners, 'banner')}: **{score}**."
        case GameEnded():
            return "**The battle is over.**"
    return ""
