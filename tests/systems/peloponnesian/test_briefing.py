import re
from pathlib import Path

import pytest

import rules.peloponnesian
from bot.systems.peloponnesian import PeloponnesianSystem
from rules.core import Verdict
from scenarios import files
from tests.systems.peloponnesian.wars import SCENARIOS, system_for


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_newcomer_is_given_each_goal_and_a_first_move(scenario):
    system = system_for(scenario)
    assert len(system.briefing()) < 1300
    assert len(re.findall(r"\*\* wins? if", system.briefing())) == len(system.game.seats)
    assert len(re.findall(": (send|have) ", system.primer())) == len(system.game.scenario.powers)


def test_a_war_with_no_bystanders_names_none():
    system = PeloponnesianSystem(files.read("corinthian-war").replace("bystanders =", "# "))
    assert system.briefing().endswith("everyone loses.")
    view = system.game.view(system.game.start(), None)
    assert "Nobody wins but" not in system.verdict(view, Verdict((), "stalemate"))


def test_the_manual_holds_every_rule_that_the_engine_cites_with_its_footing():
    rules_by_id = dict(
        re.findall(r"^- \*\*(PW-\S+)\*\* (.*)", PeloponnesianSystem.manual, re.MULTILINE)
    )
    sources = Path(rules.peloponnesian.__file__).parent.rglob("*.py")
    cited = {rule for p in sources for rule in re.findall(r"PW-\w+-\d+", p.read_text("utf-8"))}
    assert len(cited) > 60
    assert cited <= rules_by_id.keys()
    footing = re.compile(r"\*\([^)]*(printed|reported|program|scenario|ours)")
    assert [rule for rule, text in rules_by_id.items() if not footing.search(text)] == []
