from random import Random

import pytest

from rules.core import Action, RandomDice, Refusal, SegmentEnded
from rules.peloponnesian.model.events import OperationEnded
from tests.systems.peloponnesian.wars import SCENARIOS, Scene, system_for


def operate(scene, **options):
    return scene.system.expand(scene.view, "operate", options)


def test_an_objective_alone_sends_the_best_leader_with_everything_for_a_preview():
    scene = Scene("corinthian-war")
    scene.wait_for("sparta")
    actions, commits, *_ = operate(scene, objective="CHAER")
    assert actions == ["objective chaeronea", "leader lysander", "take all", "march"]
    assert not commits


def test_troops_can_be_named_and_fetched():
    actions, commits, *_ = operate(
        Scene("corinthian-war"),
        objective="Megara",
        troops="1aH, 2aC",
        gather="Athens; Corinth: 2 allied hoplites, 1 allied ship",
        confirm="yes",
    )
    assert actions[2:] == [
        *("take 1 allied-hoplites", "take 2 allied-cavalry", "gather athens", "take all"),
        *("gather corinth", "take 2 allied-hoplites", "take 1 allied-ships", "march"),
    ]
    assert commits


def test_a_short_purse_buys_hoplites_first():
    scene = Scene("corinthian-war")
    scene.war.tracks["alliance"].treasury = 600
    expansion = operate(scene, objective="Siphae", troops="all")
    assert expansion.actions[2:-1] == ["take 2 allied-hoplites", "take 1 allied-cavalry"]
    assert "cannot be paid for" in expansion.guesses[0]


def test_inciting_ends_the_plan_at_its_die():
    assert operate(Scene("corinthian-war"), objective="Siphae", incite="y").actions[-1] == "incite"


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"objective": "Megra"}, "Did you mean Megara"),
        ({"objective": "Megara", "leader": "Lysander"}, "Lysander"),
        ({"objective": "Megara", "troops": "lots"}, "not a list of troops"),
        ({"objective": "Megara", "troops": "9aH"}, "hoplites"),
        ({"objective": "Megara", "gather": "Tegea"}, "Tegea"),
        ({"objective": "Megara", "confirm": "perhaps"}, "yes or no"),
        ({"objective": "Megara", "troops": "ships"}, "No ships can be taken from Thebes"),
        ({"objective": "Megara", "attack": "yes"}, "turning on a partner"),
        ({}, "Name the space"),
    ],
)
def test_a_mistake_is_explained(options, says):
    with pytest.raises(Refusal, match=says):
        operate(Scene("corinthian-war"), **options)


def test_an_operation_under_way_can_be_finished_but_not_turned_aside():
    scene = Scene("corinthian-war")
    scene.play("objective megara", "leader ismenias")
    assert operate(scene, objective="Megara", troops="all").actions == ["take all", "march"]
    with pytest.raises(Refusal, match="against Megara"):
        operate(scene, objective="Pegae")


def by_shortcut(system, view, random):
    """What a player would send, picking only from what autocomplete offers."""
    kind = view.decision.kind
    if kind == "intercept" or (kind in ("summon", "operate") and random.random() < 0.1):
        return system.expand(view, "pass", {}).actions
    if kind not in ("operate", "leader", "gather", "activate"):
        return [str(system.game.default_action(view.war))] if kind != "summon" else ["proceed"]
    options = {}
    for name in ("objective", "leader", "troops"):
        if offers := system.suggest(view, "operate", name, options):
            options[name] = random.choice(offers[:5]).value
    if stops := system.suggest(view, "operate", "gather", options):
        try:
            return system.expand(view, "operate", options | {"gather": stops[-1].value}).actions
        except Refusal:
            pass
    return system.expand(view, "operate", options).actions


@pytest.mark.parametrize("scenario", SCENARIOS)
@pytest.mark.parametrize("seed", range(3))
def test_a_whole_game_can_be_played_by_shortcuts(scenario, seed):
    system, random = system_for(scenario), Random(seed)
    game, dice = system.game, RandomDice(random)
    war, plans, operations = game.start(), {}, 0
    while not game.verdict(war):
        action = None
        if asked := game.decision(war):
            plan = plans.get(asked.seat)
            if not plan or Action.of(plan[0]) not in asked.actions:
                plan = plans[asked.seat] = list(by_shortcut(system, game.view(war, None), random))
            action = Action.of(plan.pop(0))
            assert action in asked.actions
        events = game.advance(war, action, dice)
        operations += sum(isinstance(event, OperationEnded) for event in events)
        if any(isinstance(event, SegmentEnded) for event in events):
            plans.clear()
    assert operations >= 3
