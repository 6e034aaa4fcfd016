import re
from random import Random

import pytest

from bot.table.menus import Folder
from rules.core import Action, RandomDice, Refusal
from rules.peloponnesian.model.actions import Question
from rules.peloponnesian.model.state import Operation, Task
from rules.peloponnesian.model.troops import Troops
from tests.systems.peloponnesian.wars import SCENARIOS, Scene, recorded, system_for


def taps(menu):
    """Each choice, with the actions that its picker adds after it."""
    yield from ((choice, ()) for choice in menu.buttons)
    for picker in menu.pickers:
        for entry in picker.entries:
            choices = entry.choices if isinstance(entry, Folder) else [entry]
            yield from ((choice, picker.then) for choice in choices)


def menu_of(scene):
    return scene.system.menu(scene.view, scene.view.decision)


@pytest.mark.parametrize("scenario", SCENARIOS)
@pytest.mark.parametrize("seed", [2, 5])
def test_every_legal_action_is_a_tap_away_within_the_panels_limits(scenario, seed):
    record = recorded(scenario, seed)
    for view in record.asked:
        menu, legal = record.system.menu(view, view.decision), set(map(str, view.decision.actions))
        # Gathering where the leader stands changes nothing that taking troops there does not.
        same_as_taking = {f"gather {view.operation.space}"} if view.operation else set()
        assert {c.actions[0] for c, _ in taps(menu)} == legal - same_as_taking
        assert len(menu.pickers) <= 4
        assert len(menu.buttons) <= (3 if len(menu.pickers) == 4 else 5)
        placeless = {c.actions[0].split()[0] for c, _ in taps(menu) if not c.place}
        assert placeless <= {"pass", "proceed", "decline", "intercept", "divide"}
        assert len(menu.text) < 1300
        assert all(0 < len(button.label) <= 80 for button in menu.buttons)
        assert all(0 < len(c.label) <= 100 and len(c.detail) <= 100 for c, _ in taps(menu))
        for picker in (picker for picker in menu.pickers if picker.most > 1):
            assert len(picker.entries) <= 25
            assert not any(isinstance(entry, Folder) for entry in picker.entries)
        labels = {record.system.label(view, action) for action in view.decision.actions}
        assert len(labels) == len(legal)
        assert record.system.prompt(view).startswith("**")


def draft_by_tapping(system, war, random):
    """Tap at random until the draft can be confirmed, reading its preview at each tap."""
    game, start = system.game, system.game.view(war, None)
    trial, draft, goes_on = game.copy(war), [], True
    while goes_on:
        view = game.view(trial, None)
        menu = system.menu(view, view.decision)
        offers = [(c, ()) for c in menu.buttons] if random.random() < 0.3 else []
        choice, then = random.choice(offers or list(taps(menu)))
        for text in (*choice.actions, *then):
            action = Action.of(text)
            if text not in then or (goes_on and action in game.decision(trial).actions):
                assert goes_on
                assert action in game.decision(trial).actions
                draft.append(action)
                goes_on = game.rehearse(trial, action)
        assert system.preview(start, draft)
    return draft


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_whole_game_can_be_played_by_tapping(scenario):
    system, random = system_for(scenario), Random(scenario)
    game, dice = system.game, RandomDice(random)
    war, plans = game.start(), {}
    while not game.verdict(war):
        action = None
        if asked := game.decision(war):
            plan = plans.get(asked.seat)
            if not plan or plan[0] not in asked.actions:
                plan = plans[asked.seat] = draft_by_tapping(system, war, random)
            action = plan.pop(0)
        game.advance(war, action, dice)
    assert system.verdict(game.view(war, None), game.verdict(war)).startswith("## 🏁")


def test_the_first_operation_takes_two_taps_and_names_the_goal():
    scene = Scene("corinthian-war")
    menu = menu_of(scene)
    assert "**The Alliance** wins if it controls Sparta" in menu.text
    target = menu.pickers[0].entries[0]
    assert "unguarded · counts for victory" in target.detail
    scene.play(*target.actions, "leader ismenias")
    button = menu_of(scene).buttons[0]
    assert (button.label, button.actions) == (
        "March with these",
        ("take 1 allied-hoplites", "take 1 allied-cavalry", "march"),
    )


def test_ships_that_would_bar_the_way_inland_are_left_behind():
    scene = Scene("corinthian-war")
    scene.play("objective orchomenus", "leader ismenias")
    advised = {c.place: c for c in menu_of(scene).pickers[0].entries if "Advised" in c.detail}
    assert advised["corinth"].actions == ("gather corinth", "take 1 allied-hoplites", "march")


def muster(scene, *labels):
    picker = menu_of(scene).pickers[0]
    return picker.together([next(c for c in picker.entries if c.label == each) for each in labels])


def test_troops_picked_from_several_places_are_fetched_nearest_first():
    scene = Scene("corinthian-war")
    scene.play("objective mantinea", "leader ismenias")
    picks = "Argos: 1 allied hoplite", "Corinth: 1 allied hoplite", "Corinth: 2 allied hoplites"
    assert muster(scene, *picks) == [
        *("gather corinth", "take 3 allied-hoplites", "gather argos", "take 1 allied-hoplites"),
        "march",
    ]


def test_a_leader_who_must_take_troops_where_he_has_come_can_fetch_others_in_the_same_tap():
    scene = Scene("corinthian-war")
    scene.play("objective mantinea", "leader ismenias", "gather corinth")
    assert scene.view.decision.kind == Question.ACTIVATE
    assert muster(scene, "Thebes: 1 allied hoplite", "Corinth: 1 allied hoplite") == [
        *("take 1 allied-hoplites", "gather thebes", "take 1 allied-hoplites", "march")
    ]


@pytest.mark.parametrize("named", [(), ("leader ismenias",)])
def test_an_objective_alone_shows_the_route_cost_and_odds_of_the_first_party(named):
    scene = Scene("corinthian-war")
    scene.play("objective cleonae", *named)
    menu = menu_of(scene)
    assert "marches with 1 hoplite and 1 cavalry: **400 talents**" in menu.glimpse.text
    assert "**67%**" in menu.glimpse.text
    [route] = menu.glimpse.trails
    assert (route[0], route[-1]) == ("thebes", "cleonae")
    preview = scene.system.preview(scene.view, [*map(Action.of, menu.buttons[0].actions)])
    assert "Cost **400 talents**" in preview
    assert "67%" in preview


@pytest.mark.parametrize(
    ("other", "cause"),
    [("No troops", "not both"), ("Thebes: 2 allied hoplites and 2 allied cavalry", "add up to")],
)
def test_picks_that_contradict_each_other_are_refused_with_the_cause(other, cause):
    scene = Scene("corinthian-war")
    scene.play("objective mantinea", "leader ismenias")
    with pytest.raises(Refusal, match=cause):
        muster(scene, "Thebes: 1 allied hoplite", other)


def test_a_preview_has_the_cost_the_routes_the_interceptors_and_the_fight():
    preview = Scene("corinthian-war").preview(
        *("objective mantinea", "leader ismenias", "take all"),
        *("gather corinth", "take 3 allied-hoplites", "march"),
    )
    assert "Cost **800 talents**, leaving 4,200." in preview
    assert "The whole muster costs **1,400 talents**." in preview
    assert "one of 3 equally short ways" in preview
    assert re.search("by lot.: Corinth → .* → Mantinea", preview)
    assert "From Mantinea (2 hoplites and 2 cavalry), at Argos, Orchomenus or Mantinea" in preview
    assert "a die + 3 (more hoplites) + 1 (tactics). Wins **97% (35/36)**." in preview
    assert "No siege is possible" in preview
    assert "This leaves Thebes with no garrison." in preview


def test_a_preview_warns_of_a_wasted_operation():
    preview = Scene("corinthian-war").preview("objective tegea", "leader ismenias", "march")
    assert "No route leads there" in preview


def test_a_preview_tells_of_the_revolt_that_a_capture_would_set_off():
    scene = Scene("thebes-3p")
    scene.wait_for("thebes")
    preview = scene.preview("objective argos", "leader epaminondas", "take all", "march")
    assert "**Argos is taken on arrival**" in preview
    assert "It sets off a roll for Spartan rebellion." in preview
    assert "Thessaly and Macedon would join Thebes." in preview


def test_a_long_preview_keeps_its_end_in_sight():
    stops = {"heraclea": "all", "argos": "2 allied-hoplites", "pharsalus": "all", "athens": "all"}
    fetches = [text for stop, who in stops.items() for text in (f"gather {stop}", f"take {who}")]
    preview = Scene("corinthian-war").preview(
        "objective mantinea", "leader ismenias", "take all", *fetches, "march"
    )
    assert len(preview) <= 1500
    assert "On to Argos. ⚠️ The worst interception stops him" in preview
    assert "**Siege of Mantinea**" in preview


def test_an_army_short_of_ships_is_asked_whom_to_leave():
    scene = Scene("thebes-2p")
    afloat = Troops(hoplites=2, cavalry=1, ships=1)
    scene.war.operation = Operation("athens", "corcyra", "iphicrates", "zacynthus", afloat)
    scene.war.operation.goal = "corcyra"
    scene.war.schedule(Task(Question.STRAND, "athens"))
    menu = menu_of(scene)
    assert "short of ships at Zacynthus" in menu.text
    assert [choice.label for choice, _ in taps(menu)] == [
        *("Leave 1 hoplite behind", "Leave 2 hoplites behind", "Leave 1 cavalry behind")
    ]
    assert "Athens leaves 1 cavalry at Zacynthus." in scene.play("leave 1 cavalry")
