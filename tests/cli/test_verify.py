"""`keryx verify` plays a record through the rules.

The files in `release-1/` are that release's own exports, and are never rebuilt. Between them they
have every kind of override, undos, a reopened game, a resignation and an ending by the GM.
"""

import asyncio
import json
import lzma
import re
from copy import deepcopy
from pathlib import Path
from random import Random

import pytest

from bot.table.audit.exported import checksum, record_hash
from bot.table.club import forgetting
from bot.table.gm import desk
from tests.cli.keryx import run
from tests.support.hall import opened
from tests.support.meddling import meddle

RELEASE_1 = Path(__file__).parent / "release-1"


def old(name):
    return json.loads(lzma.decompress((RELEASE_1 / f"{name}.json.xz").read_bytes()))


@pytest.fixture
def verify(tmp_path):
    def verify(game, encoding="utf-8"):
        (file := tmp_path / "game.json").write_text(json.dumps(game, ensure_ascii=False), encoding)
        return run("verify", file)

    return verify


@pytest.fixture(scope="module")
def meddled(tmp_path_factory):
    """A battle in which the GM did everything: its export, its channel, and a later export."""

    async def play():
        async with opened(tmp_path_factory.mktemp("meddled") / "keryx.db") as hall:
            game = await hall.start("300-spartans")
            await meddle(game, Random(1))
            await game.ask(game.gm, desk.end, "greeks", "Gorgo says so")
            export, hall.now = await game.export(), hall.now + 60
            await game.ask(game.gm, desk.appoint, 77, "Cleomenes", False, "")
            await game.ask(game.gm, forgetting.forget)
            return export, game.story, await game.export()

    return asyncio.run(play())


@pytest.mark.parametrize("name", ["corinthian-war", "thebes-3p", "300-spartans"])
def test_the_first_releases_exports_verify(verify, name):
    result = verify(game := old(name))
    assert (result.exit_code, result.stderr) == (0, "")
    assert f"All {len(game['steps'])} steps are legal" in result.stdout
    limits = result.stdout.partition("Not proved:")[2]
    assert "no record hash" in limits
    assert ("which side gave up" in limits) == (name == "300-spartans")
    assert "wording" not in limits


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_an_export_verifies_however_it_was_saved(verify, encoding):
    result = verify(old("corinthian-war"), encoding)
    assert (result.exit_code, result.stderr) == (0, "")
    assert "steps are legal" in result.stdout


def test_a_game_with_every_kind_of_override_verifies_against_its_channel(verify, meddled):
    export, channel, _ = meddled
    result = verify(export)
    assert (result.exit_code, result.stderr) == (0, "")
    assert {"edit", "amendment", "redeal", "undo", "rewind"} <= {
        step["origin"] for step in export["steps"]
    }
    hashes = re.findall(r"\b[0-9a-f]{40,}\b", result.stdout)
    assert len(hashes) == len(export["secrets"]) + 2 == 5
    assert all(digest in channel for digest in hashes)


def test_the_verdicts_hash_outlasts_forgetting_and_later_overrides(verify, meddled):
    export, _, later = meddled
    assert "Gorgo" not in json.dumps(later)
    assert later["record_hash"] == export["record_hash"]
    assert "1 override made after the verdict" in verify(later).stdout


async def test_a_war_with_every_kind_of_override_verifies(verify, database, random):
    async with opened(database) as hall:
        game = await hall.start("corinthian-war")
        await meddle(game, random)
        if not await game.over():
            await game.ask(game.gm, desk.end, None, "")
        result = verify(export := await game.export())
    assert len(export["overrides"]) >= 10
    assert (result.exit_code, result.stderr) == (0, "")


def step(game, origin):
    return next(each for each in game["steps"] if each["origin"] == origin)


def override(game, what):
    return next(each for each in game["overrides"] if each["what"].startswith(what))


def behind(game, origin):
    """The override that announced a step, which for a house rule comes before it."""
    number = step(game, origin)["number"] - (origin == "amendment")
    return next(each for each in game["overrides"] if each["step"] == number)


def drop(game, unwanted):
    game["overrides"].remove(unwanted)
    for number, each in enumerate(game["overrides"], 1):
        each["number"] = number


def invent_a_rewind(game):
    last = game["overrides"][-1]
    game["overrides"].append(last | {"number": last["number"] + 1, "what": "Rewind"})


def change_an_event(game):
    events = (fields for each in game["steps"] for _, fields in each["events"])
    next(fields for fields in events if "turn" in fields)["turn"] += 1


def hide_a_rewind_as_an_undo(game):
    for rewind in (each for each in game["steps"] if each["origin"] == "rewind"):
        drop(game, next(each for each in game["overrides"] if each["step"] == rewind["number"]))
        rewind["origin"] = "undo"


def another_winner(game):
    winners = game["result"]["winners"]
    game["result"]["winners"] = [next(seat for seat in game["players"] if seat not in winners)]


def another_action(game):
    first = step(game, "player")
    others = (each["action"] for each in game["steps"] if each["origin"] == "player")
    first["action"] = next(action for action in others if action != first["action"])


ALTERATIONS = {
    "winner": another_winner,
    "condition": lambda game: game["result"].update(condition="resignation"),
    "no result": lambda game: game.update(result=None),
    "action": another_action,
    "illegal action": lambda game: step(game, "player").update(action="march atlantis"),
    "no action": lambda game: step(game, "player").update(action=None),
    "seat": lambda game: step(game, "player").update(seat="persia"),
    "blame the rules": lambda game: step(game, "player").update(origin="rules"),
    "blame the orders": lambda game: step(game, "player").update(origin="orders"),
    "blame the gm": lambda game: step(game, "player").update(origin="gm"),
    "event": change_an_event,
    "dropped event": lambda game: next(s for s in game["steps"] if s["events"])["events"].pop(),
    "hollow event": lambda game: next(s for s in game["steps"] if s["events"])["events"][0][
        1
    ].clear(),
    "dropped step": lambda game: game["steps"].pop(9),
    "dropped last step": lambda game: game["steps"].pop(),
    "no steps": lambda game: game.update(steps=[], overrides=[]),
    "swapped steps": lambda game: game["steps"].insert(8, game["steps"].pop(9)),
    "parent": lambda game: game["steps"][9].update(parent=4),
    "in force": lambda game: game["steps"][2].update(in_force=False),
    "hidden rewind": hide_a_rewind_as_an_undo,
    "no overrides": lambda game: game.update(overrides=[]),
    "missing override": lambda game: game["overrides"].pop(1),
    "hidden edit": lambda game: drop(game, behind(game, "edit")),
    "hidden overrule": lambda game: drop(game, override(game, "Roll #")),
    "hidden fixed dice": lambda game: drop(game, override(game, "The next")),
    "hidden amendment": lambda game: drop(game, behind(game, "amendment")),
    "edit's before": lambda game: behind(game, "edit").update(before="plenty"),
    "overrule's faces": lambda game: override(game, "Roll #").update(after="9"),
    "overrule's old faces": lambda game: override(game, "Roll #").update(before="9"),
    "fixed faces": lambda game: override(game, "The next").update(after="4"),
    "rewind's target": lambda game: override(game, "Rewind").update(after="step 1 (Turn 1)"),
    "invented rewind": invent_a_rewind,
    "roll's step": lambda game: game["rolls"][0].update(step=1),
    "title": lambda game: game.update(title="Marathon"),
    "scenario": lambda game: game.update(scenario_file="title = 3"),
}


@pytest.mark.parametrize("alter", ALTERATIONS.values(), ids=ALTERATIONS)
def test_the_rules_alone_show_up_an_altered_record(verify, meddled, alter):
    rehashed, unhashed = deepcopy(meddled[0]), old("thebes-3p")
    for game in rehashed, unhashed:
        alter(game)
    if rehashed["steps"]:
        rehashed["record_hash"] = record_hash(rehashed)
    rehashed["checksum"] = checksum(rehashed)
    for game in rehashed, unhashed:
        result = verify(game)
        assert (result.exit_code, result.stdout) == (1, "")


@pytest.mark.parametrize(
    ("alter", "found"),
    [
        (lambda game: step(game, "player").update(origin="computer"), "its hash"),
        (lambda game: game["steps"][3].update(at="2020-01-01T00:00:00+00:00"), "its checksum"),
        (lambda game: drop(game, override(game, "The game")), "its hash"),
        (lambda game: game["overrides"][0].update(playing=True), "its hash"),
        (lambda game: game.pop("record_hash"), "its hash"),
        (lambda game: game["overrides"][0].update(reason="bribed"), "its checksum"),
        (lambda game: game["overrides"][0].update(gm="Ephialtes"), "its checksum"),
        (lambda game: game["players"].update(greeks="Ephialtes"), "its checksum"),
    ],
)
def test_the_hashes_show_up_what_the_rules_cannot(verify, meddled, alter, found):
    alter(game := deepcopy(meddled[0]))
    assert found in verify(game).stderr


def test_a_victory_by_the_rules_cannot_be_passed_off_as_another(verify):
    another_winner(game := old("corinthian-war"))
    assert "result is not the one" in verify(game).stderr


def test_a_die_that_the_gm_left_alone_must_match_the_secret(verify, meddled):
    game = deepcopy(meddled[0])
    roll = next(r for r in game["rolls"] + game["other_rolls"] if r["left_to_chance"])
    die = roll["left_to_chance"][0]
    roll["faces"][die] = roll["faces"][die] % 6 + 1
    assert f"Roll #{roll['number']} was changed" in verify(game).stderr
