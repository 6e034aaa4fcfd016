import re

import pytest

from bot.systems.peloponnesian.advice.first_move import first_move
from bot.systems.peloponnesian.advice.muster import advised
from bot.systems.peloponnesian.danger import warning
from rules.core import Action
from rules.core.selfplay import play_out, strategist
from rules.peloponnesian.advice import odds, remedies
from rules.peloponnesian.advice.reach import after
from rules.peloponnesian.model.actions import PASS, Question
from rules.peloponnesian.model.state import Posting
from rules.peloponnesian.model.terms import Duty
from rules.peloponnesian.model.troops import Troops
from rules.peloponnesian.position.changes import put
from tests.benchmarks.newcomer import typed
from tests.rules.peloponnesian.theatre import vacate
from tests.systems.peloponnesian.wars import SCENARIOS, Scene, recorded, system_for

ALL_ON_SPARTA = [
    *("objective sparta", "leader ismenias", "take all"),
    *("gather heraclea", "take all", "gather athens", "take all"),
    *("gather corinth", "take 3 allied-hoplites", "gather argos", "take 2 allied-hoplites"),
    "march",
]


def warned(scene, seat, *draft):
    return warning(scene.view, seat, [Action.of(text) for text in draft])


def at_the_gates():
    scene = Scene("corinthian-war")
    scene.play(*ALL_ON_SPARTA)
    scene.wait_for("sparta")
    return scene


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_opening_is_quiet(scenario):
    scene = Scene(scenario)
    assert not any(warned(scene, seat.id) for seat in scene.game.seats)
    assert not warned(scene, scene.view.decision.seat, "pass")


def test_an_army_at_the_capital_brings_the_chance_and_a_command_that_prevents_it():
    scene = at_the_gates()
    text = warned(scene, "sparta")
    battle = re.search(r"The Alliance, .* Wins \*\*(\d+%)", scene.system.odds(scene.view, "sparta"))
    assert f"**{battle[1]}** that **Sparta falls** and **you lose the war**" in text
    assert all(line.startswith("⚠️") for line in text.splitlines())
    assert not warned(scene, "alliance")
    assert not first_move(scene.view, "sparta")
    relief = typed(scene.system, scene.war, text)
    assert not warning(scene.view, "sparta", relief)


def test_a_draft_that_ignores_it_is_warned_of_and_so_is_a_pass():
    scene = at_the_gates()
    raid = warned(scene, "sparta", "objective stratus", "leader lysander", "take all", "march")
    assert raid.startswith("⚠️ After this move, the chance is")
    assert "Instead, you can send" in raid
    assert warned(scene, "sparta", "objective stratus").startswith("⚠️ As things stand")
    assert warned(scene, "sparta", "pass").startswith("⚠️ If you pass")


def test_the_enemys_next_move_is_a_danger_only_when_it_could_not_be_answered():
    scene = Scene("corinthian-war")
    scene.play("objective thebes", "leader ismenias", "march")
    scene.wait_for("sparta")
    assert not warned(scene, "sparta")
    text = warned(scene, "sparta", "pass")
    assert re.match(r"⚠️ If you pass, the Alliance could send .* against \*\*Sparta\*\*", text)
    assert "with 10 hoplites and 5 cavalry" in text
    scene.play("pass")
    assert "only an interception could stop him" in warned(scene, "sparta")


def test_an_enemy_who_has_passed_threatens_nothing():
    scene = Scene("corinthian-war")
    scene.wait_for("sparta")
    assert not warned(scene, "sparta", "pass")


@pytest.mark.parametrize(
    ("leader", "warns"), [("teleutias", True), ("lysander", True), (None, False)]
)
def test_a_siege_of_a_home_city_is_lifted_by_a_leader(leader, warns):
    scene = Scene("corinthian-war")
    vacate(scene.war, "athens")
    put(scene.war, "corinth", "sparta", Troops(hoplites=9, ships=1))
    if leader:
        scene.war.posts[leader] = Posting(Duty.USED, "corinth")
    scene.war.passed = ("sparta",)
    text = warned(scene, "alliance")
    assert ("**Corinth falls**" in text and "`/operate objective:Corinth" in text) is warns


def test_a_march_on_the_capital_is_warned_of_while_it_can_be_intercepted():
    scene = Scene("corinthian-war")
    scene.play(*ALL_ON_SPARTA[:-1])
    scene._step(Action.of("march"))
    assert scene.view.decision.kind == Question.INTERCEPT
    text = warned(scene, "sparta")
    assert text.startswith("⚠️ If Ismenias reaches Sparta, the chance is")
    assert "At your next move, you can send" in text


@pytest.mark.parametrize("seed", range(1, 13))
def test_sparta_is_warned_before_a_pass_that_would_lose_the_first_turn(seed):
    system = system_for("corinthian-war")
    game, war = system.game, system.game.start()
    for _ in play_out(game, war, seed, {"alliance": strategist, "sparta": strategist}):
        asked = game.decision(war)
        if asked and (asked.seat, asked.kind) == ("sparta", Question.OPERATE):
            break
    text = warning(game.view(war, "sparta"), "sparta", [PASS])
    assert "**you lose the war**" in text
    assert typed(system, war, text)[-1] == Action("march")


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_command_in_a_warning_or_advice_can_be_played(scenario):
    record, commands = recorded(scenario, 5), 0
    for view in record.asked:
        if view.decision.kind == Question.OPERATE:
            text = warning(view, view.decision.seat, [PASS])
            for words in first_move(view, view.asked), text.partition("Instead")[2]:
                commands += bool(typed(record.system, view.war, words))
    assert commands


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_advice_takes_the_default_troops_and_brings_no_warning(scenario):
    scene = Scene(scenario)
    for power in scene.view.order:
        scene.wait_for(power)
        actions = typed(scene.system, scene.war, first_move(scene.view, power))
        assert not warning(scene.view, scene.view.decision.seat, actions)
        war = scene.war.copy()
        for action in actions[:2]:
            scene.game.rehearse(war, action)
        default = advised(scene.game.view(war, None), war.expedition.space)
        for action in actions[2:-1]:
            scene.game.rehearse(war, action)
        assert war.expedition.troops == default


def test_the_default_troops_leave_a_garrison_in_thebes():
    scene = Scene("corinthian-war")
    scene.play("objective cleonae", "leader ismenias")
    assert advised(scene.view, "thebes") == Troops(allied_hoplites=1, allied_cavalry=1)
    assert advised(scene.view, "corinth") == Troops(allied_hoplites=1)
    assert advised(scene.view, "heraclea").total == 3


def test_a_siege_says_what_comes_first_and_who_could_still_come():
    scene = Scene("corinthian-war")
    preview = scene.preview("objective tegea", "leader ismenias", "take all", "march")
    assert "in all. He must come through the fighting first" in preview
    assert "That can change: Sparta can still bring fresh troops from" in preview
    scene.war.passed = ("sparta",)
    assert "That can change" not in scene.system.odds(scene.view, "siege Tegea from Thebes")


def test_a_crowded_map_costs_a_bounded_number_of_battles(monkeypatch):
    scene = Scene("corinthian-war")
    for index, space in enumerate(s for s in scene.war.owners if s not in scene.war.forces):
        power = ("sparta", "alliance")[index % 2]
        scene.war.set_owner(space, power)
        put(scene.war, space, power, Troops(40 + index % 7, 30 + index % 5, 20 + index % 3))
    made, real = [], odds.Engagement
    monkeypatch.setattr(odds, "Engagement", lambda *args: made.append(args) or real(*args))
    assert "more battles" in scene.system.odds(scene.view, "")
    assert len(made) < 50
    weighed, peril = [], remedies.peril
    monkeypatch.setattr(remedies, "peril", lambda *args: weighed.append(args) or peril(*args))
    warned(scene, "alliance", "pass")
    assert 0 < len(weighed) < 15


def test_a_lead_that_the_map_belies_is_explained():
    scene = Scene("thebes-2p")
    scene.war.set_captor("oropus", "thebes")
    scene.war.tracks["thebes"].treasury = 4600
    scene.war.tracks["thebes"].bellicosity = 8
    status = scene.system.status(scene.view)
    assert "are ahead**, 25% of the way to a victory against 9% for Thebes." in status
    assert "Thebes has gained more ground, but not what wins the war." in status
    scene.war.tracks["thebes"].bellicosity = 9
    assert "are narrowly ahead**" in scene.system.status(scene.view)


def test_the_status_says_who_is_ahead_and_why():
    scene = Scene("corinthian-war")
    status = scene.system.status(scene.view)
    assert "**Nobody is ahead:**" in status
    assert "(VP) are kept for honour, and decide nothing" in status
    scene.war.set_captor("argos", "sparta")
    scene.war.tracks["alliance"].vp = 500
    status = scene.system.status(scene.view)
    assert "**Sparta is ahead**" in status
    assert "It wins if it controls 2 of Athens, Thebes, Corinth and Argos (now **1**)" in status
    scene.war.tracks["sparta"].bellicosity = 2
    assert "It wins if Sparta surrenders" in scene.system.status(scene.view)


def test_the_status_of_a_finished_war_names_the_winner_and_the_post_his_prize():
    scene = Scene("thebes-2p")
    vacate(scene.war, "sparta")
    post = scene.march("sparta", "epaminondas")
    assert "\nThebes takes Sparta\n" in post
    assert "Sparta is Sparta's" not in post
    status = scene.system.status(scene.view)
    assert "🏁 **Victory for Thebes.**\n**Take Sparta or Athens**" in status


def test_a_relief_counts_on_a_reinforcement_and_strips_no_other_city():
    scene = Scene("corinthian-war")
    scene.play("objective thebes", "leader ismenias", "march")
    scene.war.summoned = ("agesilaus",)
    put(scene.war, "argos", "sparta", Troops(hoplites=2, allied_hoplites=2))
    scene.war.posts["agesilaus"] = Posting(Duty.USED, "argos")
    scene.war.passed = ("sparta",)
    assert "`/do summon Conon`" in warned(scene, "alliance")
    lookout = remedies.Lookout(scene.war, "alliance")
    remedy = lookout.remedy(scene.war, lookout.danger(scene.war), ["alliance"])
    left = after(scene.war, remedy.sortie)
    assert min(left.troops(city, "alliance").land for city in lookout.homes) >= 2


def test_a_pass_on_the_last_turn_says_that_everyone_would_lose():
    scene = Scene("corinthian-war")
    scene.war.turn = 3
    assert "everyone loses" in warned(scene, "alliance", "pass")
    assert not warned(scene, "alliance")


def test_a_march_has_its_chance_of_arriving_and_a_perilous_one_is_not_advised():
    scene = Scene("thebes-3p")
    draft = "objective delphi", "leader iphicrates", "take 1 hoplites", "take 1 cavalry", "march"
    assert re.search(r"If he gets through \(about [3-6][05]%", scene.preview(*draft))
    assert "Delphi" not in first_move(scene.view, "athens")


def test_a_standoff_says_who_goes_home_and_whether_the_place_is_taken():
    scene = Scene("corinthian-war")
    vacate(scene.war, "argos")
    put(scene.war, "argos", "alliance", Troops(allied_ships=1))
    scene.wait_for("sparta")
    preview = scene.preview("objective argos", "leader lysander", "take all", "march")
    assert "so the Spartan force goes home." in preview
