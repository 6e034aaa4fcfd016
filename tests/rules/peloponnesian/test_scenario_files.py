"""Mistakes in a war's file are told with their line and cause."""

import pytest

from rules.peloponnesian import PeloponnesianWar
from scenarios.files import built_in
from scenarios.mistakes import ScenarioError
from scenarios.peloponnesian import load
from tests.rules.peloponnesian.invariants import audit, bold_player
from tests.rules.peloponnesian.theatre import CORINTH, SCENARIOS, THEBES_3P, game_of

SMALLEST = """
format = 1
system = "peloponnesian"
id = "border-war"
title = "A Border War"
turns = 2

[[powers]]
id = "argos"
name = "Argos"
treasury = 2000
bellicosity = 3
homes = "Argos"
spaces = ["all Argolid"]
forces = { Argos = "4H 1N" }
leaders = [{ name = "Pheidon", tactics = 1, strategy = 1 }]

[[powers]]
id = "sparta"
name = "Sparta"
treasury = 2000
bellicosity = 3
homes = "Sparta"
spaces = ["all Laconia"]
forces = { Sparta = "4H", Gythium = "1N" }
leaders = [{ name = "Cleomenes", tactics = 1, strategy = 1 }]
"""


def test_the_smallest_file_can_be_played_to_its_end():
    game = PeloponnesianWar(load(SMALLEST))
    assert all(audit(game, seed, bold_player)[0] for seed in range(5))


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_letter_case_and_the_sheets_spellings_give_the_same_game(scenario):
    text = built_in()[scenario].replace("Cenchreae", " Cenchrae").replace("Amphissa", "Amphisa")
    game, clean = PeloponnesianWar(load(text.upper())), game_of(scenario)
    assert game.dump(game.start()) == clean.dump(clean.start())


@pytest.mark.parametrize(
    ("scenario", "right", "wrong", "cause"),
    [
        (CORINTH, 'Megara = "1', 'Magara = "1', "Did you mean Megara?"),
        (CORINTH, 'Megara = "1', 'Pella = "1', "Pella is listed in out_of_play"),
        (CORINTH, '"1 hoplite, 1 cavalry"', '"1 ship"', "Athens is inland"),
        (CORINTH, '"1 hoplite, 1 cavalry"', '"1 elephant"', "no kind of troops called"),
        (CORINTH, '"all Euboea"', '"Euboea"', 'write "all Euboea"'),
        (CORINTH, '"all Euboea"', '"all Eubea"', "Did you mean Euboea?"),
        (CORINTH, "treasury = 5000", "treasure = 5000", "Did you mean treasury?"),
        (CORINTH, "bellicosity = 6", "bellicosity = 13", "The most is 12"),
        (CORINTH, 'name = "Cylon"', 'name = "Lysander"', "Another leader has this name"),
        (CORINTH, 'city = "Argos"', 'city = "Elis"', "one of his power's homes"),
        (CORINTH, 'starts_at = "Amphissa"', 'starts_at = "Thebes"', "one of his power's spaces"),
        (CORINTH, 'first_leader = "Ismenias"', 'first_leader = "Lysander"', "no leader of this"),
        (CORINTH, 'troops = ["aC"]', 'troops = ["aH"]', "already places allied hoplites"),
        (CORINTH, 'to = ["Gythium"]', 'to = ["Tegea"]', "Tegea is inland"),
        (CORINTH, 'space = "Delphi"', 'space = "Aegina"', "only carries sea routes"),
        (CORINTH, 'winner = "Sparta"', 'winner = "Persia"', "no power called"),
        (CORINTH, "at_least = 12", "at_least = 40", "only 32, so 40 is out of reach"),
        (CORINTH, 'isthmus = ["Corinth", ', 'isthmus = ["Elis", ', "a land link between them"),
        (THEBES_3P, '12 = "Corinth"', '13 = "Corinth"', "from 2 to 12"),
        (THEBES_3P, 'roused_by = "Thebes"', 'roused_by = "Athens"', "Name an enemy of Sparta"),
        (THEBES_3P, '["Dolopia", ', '["Olizon", ', "must start neutral"),
        (
            THEBES_3P,
            '{ treasury = "Thebes", at_least = 10000 }',
            '{ treasury = "Thebes" }',
            "at_least",
        ),
    ],
)
def test_a_mistake_is_told_with_its_line(scenario, right, wrong, cause):
    text = built_in()[scenario]
    with pytest.raises(ScenarioError) as mistake:
        load(text.replace(right, wrong, 1))
    assert cause in str(mistake.value)
    assert mistake.value.line == text[: text.index(right)].count("\n") + 1


@pytest.mark.parametrize(
    ("scenario", "right", "wrong", "cause"),
    [
        (CORINTH, ', "not Siphae"', "", "Sparta already has Siphae"),
        (CORINTH, "at_least = 12", "at_least = 1", "met before anyone has moved"),
        (THEBES_3P, '12 = "Corinth"', "", "no row for 12"),
    ],
)
def test_a_mistake_between_several_lines(scenario, right, wrong, cause):
    with pytest.raises(ScenarioError, match=cause):
        load(built_in()[scenario].replace(right, wrong, 1))
