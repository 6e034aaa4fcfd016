"""`keryx play`, and `keryx verify` on what it exports."""

import json
import re
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from bot.table.core.roll_log import Ledger, log_hash
from tests.cli.keryx import run
from tests.support.hall import UNDRAWN

keryx = partial(run, library=UNDRAWN)


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """What a whole game printed, and its export."""
    out = tmp_path_factory.mktemp("maps")
    result = keryx("play", "corinthian-war", "--computer", "all=random", "--seed", 2, "--out", out)
    assert result.exit_code == 0
    assert len(list(out.glob("*.jpg"))) > 20
    return result.stdout, out / "keryx-game-1.json"


def test_piped_actions_are_played_and_a_mistake_is_one_line(tmp_path):
    typed = "?\nobjective atlantis\nobjective cleonae; take all; march\n/status\n/pass\nconfirm\n"
    result = keryx("play", "corinthian-war", "--out", tmp_path, typed=typed)
    assert result.exit_code == 1
    assert len(result.stderr.splitlines()) == 1
    assert all(text in result.stdout for text in ("- objective delphi", "Cleonae", ") passes"))


def test_what_is_typed_in_a_sandbox_stays_there_until_he_leaves(tmp_path):
    typed = "sandbox\n/operate Cleonae\nconfirm\n/undo\n/gm pause\nleave\n/log\npass\n"
    result = keryx("play", "corinthian-war", "--out", tmp_path, typed=typed)
    inside, outside = result.stdout.split("You have left the sandbox")
    assert "marches on Cleonae" in inside
    assert "for the real game" in result.stderr
    assert "Cleonae" not in outside
    assert ") passes" in outside


def test_the_terminal_has_the_shortcuts_and_the_gms_desk(tmp_path):
    typed = (
        "/operate Cleonae\nconfirm\n"
        "/gm set field: treasury target: Sparta value: 4321 reason: a gift\n"
        "/gm rewind reason: a slip\nConfirm\n"
        "/game settings clock 2 days\n/me set time_zone: Delhi\n"
    )
    result = keryx("play", "corinthian-war", "--seed", 1, "--out", tmp_path, typed=typed)
    assert (result.exit_code, result.stderr) == (0, "")
    assert all(text in result.stdout for text in ("4,321", "a gift", "a slip", "Kolkata"))
    assert not re.search("<(person|channel|post|date|relative):", result.stdout)


def test_an_option_may_lack_its_colon_and_faces_may_be_in_quotes(tmp_path):
    typed = '/map at 1\n/gm next faces:"3 5" reason: real dice\n/inspect cor?\n/inspect zzz?\n'
    result = keryx("play", "corinthian-war", "--seed", 1, "--out", tmp_path, typed=typed)
    assert (result.exit_code, result.stderr) == (0, "")
    assert all(text in result.stdout for text in ("real dice", "- Corinth", "Nothing on offer"))


def test_a_lopsided_scenario_says_so_with_a_line_that_mends_it(tmp_path):
    start = keryx("play", "thebes-3p", "--out", tmp_path, typed="").stdout
    [line] = re.findall(r"next to no chance.* sets it with (.*)", start)
    result = keryx("play", "thebes-3p", "--out", tmp_path, typed=line)
    assert (result.exit_code, result.stderr) == (0, "")
    assert "Ways to win: fair" in result.stdout
    assert "💡" not in keryx("play", "thebes-2p", "--out", tmp_path, typed="").stdout


def test_a_reason_that_begins_with_the_options_name_is_kept_whole(tmp_path):
    typed = "/gm pause reason unknown\n/gm resume reason: found\n"
    result = keryx("play", "corinthian-war", "--out", tmp_path, typed=typed)
    assert (result.exit_code, result.stderr) == (0, "")
    assert "reason unknown" in result.stdout
    assert "reason: found" not in result.stdout


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/stauts", "status"),
        ("/inspect", "needs “subject”"),
        ("/log 0", "whole number from 1"),
        ("/map text: perhaps", "perhaps"),
        ("/play now", "fits no option"),
        ("/map at: 1 at: 2", "each option once"),
    ],
)
def test_a_line_that_cannot_be_read_is_refused_with_its_cause(tmp_path, line, cause):
    result = keryx("play", "corinthian-war", "--out", tmp_path, typed=line)
    assert result.exit_code == 1
    assert cause in result.stderr


def test_a_seed_repeats_a_game_against_the_computer(tmp_path):
    words = "play", "300-spartans", "--computer", "Greeks", "--seed", 5, "--out", tmp_path
    first, again = (keryx(*words, typed="hand\nresign\n").stdout for _ in range(2))
    assert first == again
    assert "Victory for Greeks, by resignation" in first


def test_an_unknown_side_is_refused(tmp_path):
    result = keryx("play", "thebes-2p", "--computer", "persia", "--out", tmp_path)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "thebes, sparta or all" in result.stderr


def test_verify_and_the_documented_script_print_the_channels_hashes(finished):
    channel, export = finished
    page = (Path(__file__).parents[2] / "docs/dice.md").read_text(encoding="utf-8")
    script = page.split("```python\n")[1].split("```")[0]
    hashes = subprocess.check_output([sys.executable, "-c", script, export], text=True).split()
    assert len(script.splitlines()) <= 10
    assert re.findall(r"\b[0-9a-f]{64}\b", keryx("verify", export).stdout) == hashes
    assert len(hashes) == 2
    assert all(digest in channel for digest in hashes)


def change(game):
    game["rolls"][3]["faces"][0] = game["rolls"][3]["faces"][0] % 2 + 1


def change_and_rehash(game):
    change(game)
    ledger = Ledger.model_validate_json(json.dumps(game))
    game["roll_log_hash"] = log_hash(ledger.rolls, ledger.other_rolls)


def blame_the_gm(game):
    change(game)
    game["rolls"][3]["set_by_gm"] = True


@pytest.mark.parametrize(
    ("tamper", "found"),
    [
        (change, "was changed"),
        (change_and_rehash, "was changed"),
        (blame_the_gm, "do not match their hash"),
        (lambda game: game["rolls"].pop(3), "dropped"),
        (lambda game: game["rolls"].pop(), "dropped"),
        (lambda game: game["rolls"].insert(3, game["rolls"].pop(4)), "reordered"),
        (lambda game: game["secrets"][0].update(secret="0" * 64), "does not match its hash"),
        (lambda game: game["secrets"][0].update(secret=None), "still running"),
        (lambda game: game.pop("rolls"), "not an export"),
    ],
)
def test_verify_fails_on_a_tampered_export(finished, tmp_path, tamper, found):
    game = json.loads(finished[1].read_text())
    tamper(game)
    (forged := tmp_path / "forged.json").write_text(json.dumps(game))
    result = keryx("verify", forged)
    assert result.exit_code == 1
    assert found in result.stderr
