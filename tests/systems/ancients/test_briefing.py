import re
from pathlib import Path

import pytest

import bot.systems.ancients
import rules.ancients
from bot.chat.markup import MESSAGE_LIMIT
from rules.ancients.model.events import EVENT_TYPES
from tests.systems.ancients.battles import BEASTS, THERMOPYLAE

RULE = r"(?:CC|CX|TH)-[A-Z]+-[0-9]+"
DEFINED = re.findall(rf"^- \*\*({RULE})\*\*", THERMOPYLAE.manual, re.MULTILINE)


def test_the_briefing_owns_up_to_the_reconstruction():
    assert "set-up is a reconstruction" in THERMOPYLAE.briefing()
    assert len(THERMOPYLAE.briefing()) < 1300


@pytest.mark.parametrize("text", [THERMOPYLAE.briefing(), THERMOPYLAE.primer()], ids=len)
def test_a_newcomer_learns_each_sides_goal(text):
    assert "**Greeks** (south) win with **15 banners**, or at once by killing **Xerxes**" in text
    assert "**Persians** (north) win with **10 banners**" in text


def test_the_primer_advises_a_first_move_in_one_message():
    assert "A sensible first move" in THERMOPYLAE.primer()
    assert len(THERMOPYLAE.primer()) < MESSAGE_LIMIT


def test_the_scenario_pages_show_the_armies_as_this_battle_fields_them():
    armies = THERMOPYLAE.scenario_rules()["This battle: the armies"]
    assert "**Immortals** (🔷 medium foot): 4 blocks, move 2 (1 and battle), 4 dice" in armies


def test_a_war_machine_moves_or_battles():
    assert "move 1 (then no battle)" in BEASTS.scenario_rules()["This battle: the armies"]


def test_the_manual_defines_each_rule_once():
    assert len(DEFINED) == len(set(DEFINED))


def test_the_manual_holds_every_rule_that_is_cited():
    folders = [Path(package.__file__).parent for package in (rules.ancients, bot.systems.ancients)]
    texts = [path.read_text("utf-8") for folder in folders for path in folder.rglob("*.py")]
    cited = set(re.findall(RULE, " ".join([*texts, THERMOPYLAE.manual])))
    assert cited >= {event.rule for event in EVENT_TYPES if event.rule}
    assert cited - set(DEFINED) == set()
