"""Slips that come of fitting any name, number or author's words into a sentence."""

import re

import pytest

from bot.systems.peloponnesian import PeloponnesianSystem
from bot.systems.peloponnesian.odds.fights import interception_brief, interception_lines
from bot.systems.peloponnesian.words import Words
from rules.peloponnesian.advice.odds import interceptions
from rules.peloponnesian.combat.strength import Stack
from rules.peloponnesian.model.troops import Troops
from rules.peloponnesian.position.changes import put
from scenarios.files import built_in
from tests.rules.peloponnesian.theatre import vacate
from tests.support.stories import narrated
from tests.systems.peloponnesian.wars import SCENARIOS, Scene, play, recorded

SLIPS = re.compile(
    r"\b(Sparta|Athens|Thebes) (from|is|returns to|falls to|takes|occupied) \1\b"
    r"|\b(Sparta and Athens|Athens and Sparta) (wins|is|has|loses|takes|controls|faces)\b"
    r"|\(0% to|(stops him|stopped|routed|Wins) 0%|(with|lost) no troops"
    r"|\b1 (hoplites|ships|units|spaces|talents)"
)


@pytest.mark.parametrize("scenario", SCENARIOS)
@pytest.mark.parametrize("seed", [2, 5])
def test_whole_wars_are_told_without_them(scenario, seed):
    record = recorded(scenario, seed)
    system, end = record.system, record.whole.after
    texts = [narrated(system, passage) for passage, _ in record.posts]
    texts += [system.summarise(record.whole), system.verdict(end, end.verdict), system.status(end)]
    assert [m[0] for text in texts if (m := SLIPS.search(text.replace("*", "")))] == []


def test_a_power_regains_its_own_city():
    scene = Scene("thebes-2p")
    vacate(scene.war, "sparta")
    scene.war.set_rebels("sparta", "athens")
    scene.war.feud = True
    scene.wait_for("sparta")
    put(scene.war, "gythium", "sparta", Troops(hoplites=1))
    scene.war.posts["cleombrotos"] = scene.war.posts["cleombrotos"]._replace(space="gythium")
    post = scene.play("objective sparta", "leader cleombrotos", "take 1 hoplites", "march")
    assert "Sparta takes its own city\nCleombrotos takes **Sparta** from Athens" in post


def test_an_interception_that_cannot_stop_a_march_says_so():
    scene = Scene("corinthian-war")
    army = Stack("alliance", "corinth", Troops(allied_hoplites=5), ("cylon",), marching=True)
    vacate(scene.war, "epidaurus")
    put(scene.war, "epidaurus", "sparta", Troops(ships=1))
    [odds] = [
        o for o in interceptions(scene.war, army, ["methana"]) if o.threat.base == "epidaurus"
    ]
    assert interception_brief(odds).startswith("Cannot stop him")
    assert (
        "the march cannot be stopped" in interception_lines(Words(scene.game.scenario), [odds])[0]
    )


def test_an_authors_words_stay_text():
    text = built_in()["thebes-3p"]
    for own in ("Epaminondas", "Theban", "Spartan rebellion", "Thessaly and Macedon", "Persia"):
        text = text.replace(own, f"{own[:4]} @everyone [x://||")
    record = play(PeloponnesianSystem(text), 5)
    system, end = record.system, record.whole.after
    written = [
        *(system.briefing(), system.primer(), *system.scenario_rules().values()),
        *(narrated(system, passage) for passage, _ in record.posts),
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
