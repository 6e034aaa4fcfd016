import re
from pathlib import Path

import pytest

import rules.peloponnesian
from bot.systems.peloponnesian import PeloponnesianSystem
from rules.core import Refusal, Verdict
from rules.peloponnesian.model.state import Losses
from rules.peloponnesian.model.troops import Troops
from rules.peloponnesian.position.changes import put
from scenarios.files import built_in
from tests.systems.peloponnesian.wars import SCENARIOS, Scene, play, recorded, system_for


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_newcomer_is_given_each_goal_and_a_first_move(scenario):
    system = system_for(scenario)
    assert len(system.briefing()) < 1300
    assert len(re.findall(r"\*\* wins? if", system.briefing())) == len(system.game.seats)
    assert len(re.findall(": (send|have) ", system.primer())) == len(system.game.scenario.powers)


def test_the_status_has_each_part_of_each_goal_and_the_next_revolt():
    scene = Scene("thebes-3p")
    scene.war.tracks["sparta"].bellicosity = 2
    scene.war.losses["sparta"] = Losses(("argos",), 1, 1)
    status = scene.system.status(scene.view)
    assert status.count("⬜") + status.count("✅") == 10
    assert "✅ Spartan Bellicosity is 2 or less: now **2**" in status
    assert "⬜ Thebes holds 10,000 talents or more: now **2,500**" in status
    assert "at most 5 spaces in Greece outside Attica: now **16**" in status
    assert "Spartan rebellion: the next roll comes after 2 more losses in the Peloponnese" in status


def test_a_mutual_defeat_shows_how_near_each_side_came():
    scene = Scene("corinthian-war")
    scene.war.captors |= {"thebes": "sparta", "sicyon": "alliance"}
    verdict = scene.system.verdict(scene.view, Verdict((), "stalemate"))
    assert verdict.startswith("## 🏁 Nobody wins but Persia")
    assert "**1 of 2** (Thebes)" in verdict
    assert "**2 of 12** (Cenchreae and Sicyon)" in verdict
    assert "Sparta 8, Alliance 6" in verdict
    assert "\n> " in verdict


@pytest.mark.parametrize(
    ("question", "says"),
    [
        ("siege of Megara", "by Epaminondas: a die + 2 (tactics) needs 4, **83% (5/6)**"),
        ("athens", "**0%**, as the Long Walls feed it"),
        ("battle Sparta from Thebes", "+ 2 (elite hoplites) + 2 (home ground) + 1 (tactics)"),
        ("battle Pelopidas against Megara", "Wins **72% (13/18)**"),
        ("interception at Megara", "Caught: a die needs 4, **50% (1/2)**"),
        ("revolt", "Chalcis 18%"),
        ("", "No battle or siege is in the offing."),
    ],
)
def test_odds_name_every_modifier(question, says):
    scene = Scene("thebes-3p")
    assert says in scene.system.odds(scene.view, question)


def test_odds_of_spread_follow_the_troops_nearby():
    scene = Scene("thebes-3p")
    scene.war.rebels["phlius"] = "thebes"
    assert "Sicyon: a die needs 6, **17% (1/6)**" in scene.system.odds(scene.view, "spread")
    put(scene.war, "phlius", "thebes", Troops(cavalry=1))
    assert "+ 2 (enemy nearby) needs 6, **50% (1/2)**" in scene.system.odds(scene.view, "")


@pytest.mark.parametrize(
    ("question", "says"),
    [("siege Megra", "Did you mean Megara"), ("battle Megara from Tegea", "Tegea has no force")],
)
def test_a_muddled_question_gets_a_hint(question, says):
    scene = Scene("thebes-3p")
    with pytest.raises(Refusal, match=says):
        scene.system.odds(scene.view, question)


def test_a_city_a_side_and_a_leader_can_each_be_inspected():
    scene = Scene("thebes-3p")
    inspect, view = scene.system.inspect, scene.view
    assert "By land: Chaeronea, Delium, Plataea and Tanagra." in inspect(view, "thebes")
    assert "Pelopidas (tactics 2, strategy 1): at Plataea, ready" in inspect(view, "theban")
    assert "Waiting to be drawn." in inspect(view, "Cleomenes")


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_everything_suggested_can_be_asked_in_mid_war(scenario):
    record = recorded(scenario, 5)
    system = record.system
    for view in (record.asked[len(record.asked) // 2], record.whole.after):
        assert all(system.inspect(view, subject.value) for subject in system.subjects(view))
        assert all(system.odds(view, ask.value) for ask in system.odds_questions(view)[:12])
        assert len(system.tracks(view)) == 3 * len(view.powers)
        text = system.describe(view)
        assert all(space.name in text for space in view.board.spaces.values())
        assert not set(text) & set("·→🎲")


def test_an_authors_words_stay_text():
    text = built_in()["thebes-3p"]
    for own in ("Epaminondas", "Theban", "Spartan rebellion", "Thessaly and Macedon", "Persia"):
        text = text.replace(own, f"{own[:4]} @everyone [x://||")
    record = play(PeloponnesianSystem(text), 5)
    system, end = record.system, record.whole.after
    written = [
        *(system.briefing(), system.primer(), *system.scenario_rules().values()),
        *(system.narrate(passage) for passage, _ in record.posts),
        *(system.summarise(record.whole), system.verdict(end, end.verdict)),
    ]
    for view in record.asked[::11]:
        written += [system.prompt(view), system.menu(view, view.decision).text, system.status(view)]
        written += [system.describe(view), system.odds(view, ""), system.odds(view, "revolt")]
        written += [
            system.inspect(view, name) for name in ("Epam", "Thebes", "theb everyone x side")
        ]
        written.append(system.preview(view, view.decision.actions[:1]))
    assert "everyone" in written[0]
    assert not [text for text in written if re.search(r"@everyone|://|\|\||(?<!\\)\[x", text)]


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
