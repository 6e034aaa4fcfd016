"""`keryx scenario`, `keryx check` and `keryx render`."""

import re
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from bot.app import LIBRARY
from tests.cli.keryx import keryx, refusal, run

WAR = LIBRARY.built_in["corinthian-war"]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(text, encoding="utf-8"):
    Path("mine.toml").write_text(text, encoding)
    return "mine.toml"


def test_scenario_lists_the_built_in_ones():
    rows = dict(line.split(maxsplit=1) for line in keryx("scenario").splitlines())
    assert list(rows) == [listing.id for listing in LIBRARY.listings]
    assert rows["300-spartans"] == "300 Spartans: The Pass of Thermopylae · 75 min · medium · even"


@pytest.mark.parametrize("name", ["corinthian-war", "The Corinthian War", "CORINTH"])
def test_scenario_prints_the_file_with_its_comments(name):
    assert keryx("scenario", name) == WAR


def test_check_says_what_a_printed_scenario_holds_and_plays_it():
    report = keryx("check", save(keryx("scenario", "corinthian-war"), "utf-16"))
    assert report == keryx("check", "corinthian-war")
    assert "The Corinthian War (corinthian-war) is a valid peloponnesian scenario." in report
    assert "Sparta (sparta) and Alliance (alliance)" in report
    assert "House rule auguries=1991|2019" in report
    assert len(re.findall(r"Random game \d: .+ won in turn [123] ", report)) == 3


@pytest.mark.parametrize(
    "command",
    [["check"], ["simulate", "--games", 1, "--json"], ["render", "--out", "map.jpg"], ["play"]],
)
def test_every_command_says_how_it_read_a_file_that_is_not_unicode(command):
    result = run(*command, save(f"# Léon\n{WAR}", "cp1252"))
    assert result.exit_code == 0
    assert "read as Windows-1252" in result.stderr
    assert "Windows-1252" not in result.stdout


@pytest.mark.parametrize("command", [["check"], ["simulate"], ["render", "--out", "map.png"]])
def test_a_mistake_in_a_file_is_told_with_its_line_cause_and_nearest_name(command):
    line = WAR[: WAR.index("Mantinea = ")].count("\n") + 1
    assert refusal(*command, save(WAR.replace("Mantinea = ", "Mantinia = "))) == (
        f"Line {line}, powers #1, forces.mantinia: "
        "There is no space called “mantinia”. Did you mean Mantinea?"
    )
    assert not Path("map.png").exists()


@pytest.mark.parametrize("command", [["check"], ["simulate", "--games", 1]])
def test_an_authors_text_stays_text_in_the_terminal(command):
    text = WAR.replace('"The Corinthian War"', r'"[red]War[/] :fire:\n\u001b[2J\u202e"')
    text = text.replace('name = "Alliance"', r'name = "[b]League\u001b[0m"')
    report = keryx(*command, save(text))
    assert "[red]War[/] :fire: [2J" in report
    assert "[b]League[0m" in report
    assert not {"\x1b", "\u202e"} & set(report)


def test_an_authors_text_stays_text_in_a_refusal():
    assert "\x1b" not in refusal("check", save(r'"\u001b[2J\n" = 1' + "\n" + WAR))


@pytest.mark.parametrize(
    ("name", "file", "kind"),
    [("thebes-3p", "maps/new/war.JPG", "JPEG"), ("300-spartans", "battle.png", "PNG")],
)
def test_render_writes_the_kind_of_picture_that_the_name_asks_for(name, file, kind):
    report = keryx("render", name, "--out", file)
    with Image.open(file) as image:
        assert image.format == kind
        assert image.width >= 1200
        assert f"{image.width} × {image.height}" in report


def test_render_draws_the_authors_own_set_up():
    keryx("render", "corinthian-war", "--out", "ours.jpg")
    keryx("render", save(WAR.replace("Mantinea = ", "Pylos = ")), "--out", "mine.jpg")
    with Image.open("ours.jpg") as ours, Image.open("mine.jpg") as mine:
        assert ImageChops.difference(ours, mine).getbbox()


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("scenario corinthain-war", "Did you mean corinthian-war?"),
        ("scenario thebes", "could be thebes-2p or thebes-3p"),
        ("check lost.toml", "There is no file lost.toml."),
        ("check .", "is a folder"),
        ("check mine.toml", "The file is empty."),
        ("check " + "a" * 5000, "too long"),
        ("check", "FILE"),
        ("render corinthian-war", "--out"),
        ("render corinthian-war --out map.svg", "ends in .png"),
        ("render corinthian-war --out mine.toml/map.jpg", "Cannot use mine.toml"),
    ],
    ids=lambda value: value[:40],
)
def test_a_mistake_gets_one_line_on_standard_error(words, answer):
    save("")
    assert answer in refusal(*words.split())
