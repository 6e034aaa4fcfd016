"""A server's own scenarios, as its managers, its members and other servers meet them."""

import json
import re
from io import BytesIO

import discord
import pytest
from PIL import Image

from bot.app import LIBRARY
from bot.table.club import shelves
from tests.support.server import SELECT, controls, labels, running

WAR = LIBRARY.built_in["corinthian-war"]
MISCHIEF = "@everyone **x** <@1> [a](http://a.b) · `y`; z"


def war(name="sepeia", title="Sparta against Argos"):
    return WAR.replace('"corinthian-war"', f'"{name}"').replace(
        '"The Corinthian War"', json.dumps(title, ensure_ascii=False)
    )


def attached(text, encoding="utf-8"):
    return "mine.toml", text.encode(encoding)


def manager_of(server, guild):
    role = guild.create_role("Archon", permissions=discord.Permissions(manage_guild=True))
    return guild.add_member(server.env.create_user("archon"), roles=[role])


@pytest.fixture
async def archon(server):
    """Someone who manages the server, and has kept one scenario."""
    archon = manager_of(server, server.guild)
    assert "is in the library" in await server.say(archon, "library add", file=attached(war()))
    return archon


async def answer(server, person, command, **options):
    return (await person.slash(server.channel, command, **options)).response


async def file_in(message):
    [file] = [each for each in message.attachments if each.filename.endswith(".toml")]
    return (await file.read()).decode()


async def kept(server, name="sepeia"):
    return await file_in(await answer(server, server.spectator, "library show", scenario=name))


async def pick(person, picker, value):
    control = controls(picker, SELECT)[-1]["custom_id"]
    return (await person.select(picker, [value], custom_id=control)).response.content


async def test_the_picker_and_its_suggestions_say_what_each_scenario_is_like(server):
    picker = await answer(server, server.gm, "game new")
    [select] = controls(picker, SELECT)
    said = {option["value"]: option["description"] for option in select["options"]}
    assert list(said) == [listing.id for listing in LIBRARY.listings]
    assert said["corinthian-war"] == "60 min · medium · favours Sparta, often drawn"
    offered = await server.suggestions(server.gm, "game new", "scenario")
    assert list(offered) == list(said)
    assert all(offered[name].endswith(f" · {words}") for name, words in said.items())
    assert "is open" in await pick(server.gm, picker, "thebes-2p")


async def test_a_member_picks_what_a_manager_kept_even_after_a_restart(server, archon):
    picker = await answer(server, server.gm, "game new", pace="live")
    await server.restart()
    assert "is open" in await pick(server.gm, picker, "own:sepeia")
    table = (await server.look()).table
    assert (table.title, table.settings["pace"]) == ("Sparta against Argos", "live")


@pytest.mark.parametrize("typed", ["SEPEIA", "sparta ag", "Sparta against Argos · 60 min · medium"])
async def test_a_kept_scenario_can_be_typed(server, archon, typed):
    await server.say(server.gm, "game new", scenario=typed)
    assert (await server.look()).table.scenario_id == "sepeia"


async def test_an_upload_is_answered_with_its_opening_map(database):
    async with running(database, drawn=True) as server:
        archon = manager_of(server, server.guild)
        for command in "library add", "game new":
            [picture] = (await answer(server, archon, command, file=attached(war()))).attachments
            assert Image.open(BytesIO(await picture.read())).width >= 1000


async def test_only_a_manager_changes_the_library(server, archon):
    for command, options in {
        "add": {"file": attached(war("other", "Other"))},
        "replace": {"scenario": "sepeia", "file": attached(war(title="Other"))},
        "remove": {"scenario": "sepeia"},
    }.items():
        said = await server.say(server.gm, f"library {command}", **options)
        assert "Only someone who manages" in said
    assert "has 1 of" in await server.say(server.gm, "library list")
    assert await kept(server) == war()


async def test_another_server_never_sees_it(server, archon):
    guild = server.env.create_guild()
    there, rival = guild.create_text_channel("there"), manager_of(server, guild)
    for command in "game new", "library show", "library remove":
        for typed in "own:sepeia", "sepeia", "sepia", "sparta", "zzz":
            said = await server.say(rival, command, there, scenario=typed)
            assert "Argos" not in said
            assert "is open" not in said
        assert not await rival.autocomplete(there, command, "scenario", "argos")
    assert "keeps no scenarios" in await server.say(rival, "library list", there)
    assert len(controls((await rival.slash(there, "game new")).response, SELECT)) == 1
    await server.say(rival, "library add", there, file=attached(war(title="Theirs")))
    assert await kept(server) == war()


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (WAR, "built-in “The Corinthian War” has the same id and title"),
        (war("mine", "the corinthian WAR"), "has the same title. Change the title"),
        (war(title="Second try"), "same id. Put this file in its place with /library replace"),
        (war("second-try"), "library's “Sparta against Argos” has the same title"),
    ],
    ids=["built in", "built-in title", "kept id", "kept title"],
)
async def test_a_name_that_is_taken_replaces_nothing(server, archon, text, why):
    assert why in await server.say(archon, "library add", file=attached(text))
    assert "has 1 of" in await server.say(archon, "library list")
    assert await kept(server) == war()


async def test_a_replacement_that_fails_leaves_the_good_file(server, archon):
    for name, text, why in [
        ("sepeia", war().replace("turns =", "turnz ="), "Did you mean turns"),
        ("sepeia", WAR, "built-in"),
        ("sepeia", war(), "the very file"),
        ("sepeia", "#" * 300_000, "at most 256 KB"),
        ("corinthian-war", war(title="New"), "is built in"),
        ("sepia", war(title="New"), "Did you mean Sparta against Argos"),
    ]:
        said = await server.say(archon, "library replace", scenario=name, file=attached(text))
        assert why in said
    assert await kept(server) == war()


async def test_a_running_game_outlives_replacement_and_removal(server, archon, random):
    await server.start("sepeia")
    second = war("argos", "Argos again").replace("turns = 3", "turns = 1")
    said = await answer(server, archon, "library replace", scenario="sepeia", file=attached(second))
    assert await file_in(said) == war()
    assert list(await server.suggestions(archon, "library remove", "scenario")) == ["own:argos"]
    asked = await answer(server, archon, "library remove", scenario="argos")
    assert await file_in((await archon.click(asked, label="Remove it")).response) == second
    assert "keeps no scenarios" in await server.say(archon, "library list")
    await server.restart()
    await server.play(random, most=3)
    assert await server.referee.scenario((await server.look()).table) == war()


async def test_a_removal_does_only_what_was_asked(server, archon):
    cancelled, stale = [
        await answer(server, archon, "library remove", scenario="sepeia") for _ in range(2)
    ]
    await archon.click(cancelled, label="Cancel")
    await server.say(archon, "library replace", scenario="sepeia", file=attached(war(title="New")))
    assert "replaced since" in (await archon.click(stale, label="Remove it")).response.content
    assert await kept(server) == war(title="New")


async def test_a_picker_made_before_a_removal_says_so(server, archon):
    picker = await answer(server, server.gm, "game new")
    asked = await answer(server, archon, "library remove", scenario="sepeia")
    await archon.click(asked, label="Remove it")
    await server.say(archon, "library add", file=attached(war("sepeia-2", "Much like it")))
    assert "not in this server's library now" in await pick(server.gm, picker, "own:sepeia")


async def test_a_full_library_is_paged_and_takes_no_more(server, archon):
    listing = LIBRARY.listing(war())
    for n in range(1, shelves.MOST_KEPT):
        numbered = listing.model_copy(update={"id": f"war-{n}", "title": f"War {n:02} " + "x" * 73})
        await server.referee.store.libraries.keep(server.guild.id, numbered, war())
    assert "is full" in await server.say(archon, "library add", file=attached(war("more", "More")))
    said = await server.say(archon, "library replace", scenario="sepeia", file=attached(war("new")))
    assert "has replaced" in said
    assert (await server.say(archon, "library list")).count("\n- ") == 100
    [label] = (await server.suggestions(server.gm, "game new", "scenario", "war 77")).values()
    assert label.endswith("… · 60 min · medium · favours Sparta, often drawn")
    assert await kept(server, label) == war()
    picker, seen = await answer(server, server.gm, "game new"), set()
    while True:
        seen |= {option["value"] for option in controls(picker, SELECT)[1]["options"]}
        if "Next page" not in labels(picker):
            break
        picker = (await server.gm.click(picker, label="Next page")).response
    assert len(seen) == 100
    assert "is open" in await pick(server.gm, picker, "own:war-99")


async def test_an_authors_words_stay_words(server, archon):
    text = war("odd", MISCHIEF).replace('name = "Sparta"', 'name = "@everyone **x**"', 1)
    said = [await server.say(archon, "library add", file=attached(text))]
    [label] = (await server.suggestions(archon, "library show", "scenario", "odd")).values()
    said += [
        await server.say(archon, "library add", file=attached(text)),
        await server.say(archon, "library list"),
        await server.say(archon, "library show", scenario=label),
        await server.say(archon, "library remove", scenario=label),
    ]
    for words in said:
        assert "everyone" in words
        assert not re.search(r"@everyone|\*\*x\*\*|<@1>|http://", words)


async def test_a_title_that_cannot_be_seen_does_not_break_the_picker(server, archon):
    await server.say(archon, "library add", file=attached(war("unseen", "\u202e")))
    own = controls(await answer(server, archon, "game new"), SELECT)[1]
    assert [option["label"] for option in own["options"]] == ["Sparta against Argos", "unseen"]


async def test_a_file_that_is_not_unicode_is_kept_with_a_notice(server, archon):
    text = war("leon", "Léon’s War")
    for outcome in "is in the library", "Nothing changed":
        said = await server.say(archon, "library add", file=attached(text, "cp1252"))
        assert outcome in said
        assert "read as Windows-1252" in said
    assert await kept(server, "leon") == text


async def test_nothing_is_stored_of_who_added_it(server, archon):
    assert await server.say(archon, "me forget") == "Keryx stores nothing about you."
    rows = await server.referee.store.database.read("SELECT * FROM libraries")
    assert len(rows) == 1
    assert str(archon.id) not in str(rows)
