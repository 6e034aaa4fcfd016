"""A whole league on a server, against a table that is kept apart from the bot."""

import re
from collections import Counter
from random import Random

from tests.support.server import labels

DAY = 86400


class Club:
    def __init__(self, server):
        self.server, self.home = server, server.channel
        self.people = {name: server.person(name) for name in ("ann", "bob", "cat", "dan")}
        self.scored = {}
        """The test's own book: the half points that each took from each other."""

    def note(self, one, other, halves=2):
        self.scored |= {(one.name, other.name): halves, (other.name, one.name): 2 - halves}

    async def in_play(self):
        return await self.server.referee.store.games.on_server(self.server.guild.id)

    def enter(self, table):
        """Go to a game's thread, and return its players."""
        server = self.server
        [server.channel] = [each for each in self.home.threads if each.id == table.channel]
        server.players = {c.seat: self.people[table.member(c.user).name] for c in table.chairs}
        return list(server.players.values())

    def last(self, label):
        return next(m for m in reversed(self.server.messages()) if label in labels(m))

    async def sure(self, person, command, label, **options):
        asked = (await person.slash(self.server.channel, command, **options)).response
        assert label in labels(asked), asked.content
        await person.click(asked, label=label)

    async def play_out(self):
        """The winner and the loser, as the thread's verdict has them."""
        server = self.server
        for side in server.players:
            await server.say(
                server.gm, "gm set", field="banners", target=side, value="1", reason="a short day"
            )
        await server.play(Random(1), skilled=True)
        heading = self.last("Rematch").content.splitlines()[0].lower()
        by_seat = sorted(self.server.players.items(), key=lambda pair: pair[0] not in heading)
        assert [seat in heading for seat, _ in by_seat] == [True, False]
        return [player for _, player in by_seat]

    def shown(self):
        [pinned] = self.home.pinned_messages()
        rows = re.findall(r"\*\*(\d)\.\*\* (\w+) · \*\*(\S+)\*\* · (\S+)", pinned.content)
        return {name: (int(rank), points, tally) for rank, name, points, tally in rows}

    def worked_out(self, withdrawn=None):
        def halves(name, against):
            return sum(self.scored.get((name, other), 0) for other in against)

        level = {name: (name != withdrawn, halves(name, self.people)) for name in self.people}
        merit = {
            n: (*own, halves(n, [o for o in level if level[o] == own])) for n, own in level.items()
        }
        order, table = sorted(merit.values(), reverse=True), {}
        for name in self.people:
            took = Counter(half for (taker, _), half in self.scored.items() if taker == name)
            points = ["0", "½", "1", "1½", "2", "2½", "3"][level[name][1]]
            table[name] = order.index(merit[name]) + 1, points, f"{took[2]}–{took[1]}–{took[0]}"
        return table


async def test_a_league_of_four_runs_to_its_end(server):
    club, gm = Club(server), server.gm
    await server.say(gm, "league new", scenario="first blood", name="Spring cup")
    await server.restart()
    for person in club.people.values():
        await person.click(club.last("Sign up"), label="Sign up")
    await gm.click(club.last("Sign up"), label="Start the league")

    # One game is played out, and one is drawn.
    fought, drawn = await club.in_play()
    club.enter(fought)
    winner, loser = await club.play_out()
    club.note(winner, loser)
    await server.restart(down_for=600)
    one, other = club.enter(drawn)
    await server.say(one, "game draw")
    await other.click(club.last("Agree"), label="Agree")
    club.note(one, other, 1)
    assert club.shown() == club.worked_out()

    # With the next games under way, the GM overrules the winning blow, and the result turns.
    second_round = await club.in_play()
    club.enter(fought)
    blow = [roll for step in await server.steps() for roll in step.rolls if not roll.secret][-1]
    misses = " ".join(["helmet"] * len(blow.faces))
    await club.sure(gm, "gm roll", "Confirm", roll=str(blow.number), faces=misses, reason="cocked")
    assert not await server.over()
    assert club.shown()[winner.name][1:] == ("0", "0–0–0")
    await server.restart()
    await club.sure(winner, "game resign", "Resign")
    club.note(loser, winner)
    assert club.shown() == club.worked_out()

    # One player withdraws, from the game that he is in and the one that he has not begun.
    stalling, left = second_round
    leaver, _ = club.enter(left)
    await club.sure(leaver, "league withdraw", "Withdraw")
    for person in club.people.values():
        if person is not leaver and (person.name, leaver.name) not in club.scored:
            club.note(person, leaver)
    assert club.shown() == club.worked_out(leaver.name)

    # One game stalls, and is claimed.
    players, absent = club.enter(stalling), await server.mover()
    [patient] = [player for player in players if player is not absent]
    await server.restart(down_for=DAY)
    await server.env.advance_time(6.5 * DAY)
    assert "cannot be claimed before" in await server.say(patient, "game claim")
    await server.env.advance_time(0.6 * DAY)
    await patient.click(club.last("Claim the game"), label="Claim the game")
    club.note(patient, absent)

    [final] = await club.in_play()
    victor, beaten = club.enter(final)
    await club.sure(beaten, "game resign", "Resign")
    club.note(victor, beaten)
    assert (await club.in_play(), len(club.home.threads), len(club.scored)) == ([], 5, 12)
    table = club.worked_out(leaver.name)
    assert club.shown() == table
    await server.restart()
    server.channel = club.home
    [over] = [message.content for message in server.messages() if "is over" in message.content]
    champions = {name for name, (rank, *_) in table.items() if rank == 1}
    assert set(re.findall(r"\*\*(\w+)\*\*", over.splitlines()[0])) == champions
    won, drew, lost = table[winner.name][2].split("–")
    walkover = not any({winner.id, leaver.id} == set(t.players) for t in (fought, left, drawn))
    won = int(won) - (walkover and winner is not leaver)
    lost = int(lost) - (winner is leaver)
    assert f"Won **{won}**, drew **{drew}**, lost **{lost}**" in await server.say(winner, "record")
