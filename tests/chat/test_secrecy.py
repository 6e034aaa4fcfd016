"""Two battles that differ only in the Persians' hand look the same to everyone else."""

from random import Random

from bot.store.records import Origin
from tests.support.server import running

LOOKS = [
    "map",
    "status",
    "log",
    "recap",
    "odds",
    "dice",
    "hand",
    "orders",
    "play",
    "undo",
    "game export",
]
PROBES = [
    ("do", {"action": "card first-strike"}),
    ("card", {"card": "rally"}),
    ("hand", {"side": "persians"}),
    ("inspect", {"subject": "persians"}),
    ("gm act", {"action": "card line-command"}),
    ("gm rewind", {}),
]
OPTIONS = [
    ("do", "action"),
    ("card", "card"),
    ("gm act", "action"),
    ("gm roll", "roll"),
    ("gm rewind", "step"),
]


async def deal_the_persians(server, pick):
    async with server.referee.sitting((await server.look()).table.id) as sitting:
        battle = sitting.state
        cards = sorted([*battle.deck, *battle.hands["persians"]])
        held = len(battle.hands["persians"])
        cards = cards[::pick]
        battle.hands["persians"], battle.deck = tuple(sorted(cards[:held])), sorted(cards[held:])
        battle.pending = None
        sitting.log(Origin.RULES)
    await server.env.bot.service.settled(sitting.table.id, server.channel.id)


async def all_that_others_see(database, pick):
    async with running(database, drawn=True) as server:
        await server.start("300-spartans", pace="live")
        await server.play(
            Random(1),
            until=lambda sitting: (
                sitting.table.turn.seat == "persians" and sitting.decision().kind == "card"
            ),
        )
        with server.env.time_context():
            await deal_the_persians(server, pick)
        seen = []
        for person in server.players["greeks"], server.gm:
            for command, options in [*((look, {}) for look in LOOKS), *PROBES]:
                await person.slash(server.channel, command, **options)
            seen += [await server.suggestions(person, *option) for option in OPTIONS]
            for message in server.messages(person):
                files = [(file.description, await file.read()) for file in message.attachments]
                seen.append((message.content, message.components, files))
        own = (await server.players["persians"].slash(server.channel, "hand")).response
        assert own.ephemeral
        assert own.attachments
        return seen, own.content


async def test_nothing_that_others_can_see_depends_on_a_hand(tmp_path, caplog):
    caplog.set_level("INFO")
    seen, hand = await all_that_others_see(tmp_path / "one.db", 1)
    seen_otherwise, other_hand = await all_that_others_see(tmp_path / "other.db", -1)
    assert hand != other_hand
    assert seen == seen_otherwise
    assert not [record for record in caplog.records if record.name.startswith(("bot", "rules"))]
