from random import Random

import pytest

from bot.systems.peloponnesian.narration import uneventful
from bot.systems.peloponnesian.narration.account import tell
from bot.table.system import Passage
from bot.table.wording import shown
from rules.core import Edit, Event, GameEnded, RandomDice, Refusal, SegmentEnded
from rules.peloponnesian.model import events
from rules.peloponnesian.model.terms import Cause, Track
from tests.rules.peloponnesian.theatre import vacate
from tests.support.stories import in_channel, narrated
from tests.systems.peloponnesian.wars import SCENARIOS, Scene, recorded, system_for

GAMES = [(scenario, seed) for scenario in SCENARIOS for seed in range(1, 6)]


def names_in(event, scenario):
    """What a reader must be told of an event."""
    match event:
        case events.Moved() | events.RavagesCleared() | events.GuardBroken():
            return []
        case events.SentHome(cause=Cause.GOING_HOME) | events.TrackChanged(track=Track.VP):
            return []
        case events.SentHome(leaders=leaders):
            return [scenario.leaders[leader].name for leader in leaders]
        case events.TrackChanged(track=Track.SCI, cause=cause) if cause is not Cause.NEW_TURN:
            return [scenario.powers[event.power].name, "SCI"]
        case events.TrackChanged():
            return []
        case events.TroopsLost():
            return [scenario.powers[event.power].name]
    fields = ("space", "site", "objective", "trigger")
    spaces = [getattr(event, name, None) for name in fields] + list(getattr(event, "route", ()))
    names = [scenario.board.name(space) for space in spaces if space]
    if isinstance(event, events.LeaderDrawn | events.OperationBegan | events.SiegeResolved):
        names.append(scenario.leaders[event.leader].name)
    return names


@pytest.mark.parametrize(("scenario", "seed"), GAMES)
def test_each_post_tells_its_events_and_shows_every_roll_once(scenario, seed):
    record = recorded(scenario, seed)
    for passage, rolls in record.posts:
        post = narrated(record.system, passage)
        channel = "\n".join(map(in_channel, record.system.narrate(passage)))
        assert post.count("🎲") == len(rolls), post
        assert all(shown(roll) in channel for roll in rolls), post
        for event in passage.events:
            assert all(name in post for name in names_in(event, passage.after.scenario)), event
            if isinstance(event, SegmentEnded):
                assert (uneventful(event) if event.idle else event.name) in post


def test_every_kind_of_event_has_words_and_a_rule_in_the_manual():
    system = system_for("thebes-3p")
    for kind in set(system.game.event_types) - {SegmentEnded, GameEnded, events.Moved}:
        assert tell.dispatch(kind) is not tell.dispatch(Event), kind
        assert not kind.rule or f"- **{kind.rule}** " in system.manual


def test_a_siege_shows_its_die_its_modifier_its_target_and_explains_sci():
    scene = Scene("corinthian-war")
    vacate(scene.war, *scene.war.forces.keys() - {"amphissa"})
    march = scene.march("oeniadae", "lysander")
    assert "\nSparta marches on Oeniadae\nLysander " in march
    assert "stands before **Oeniadae** with" in march
    assert "83% to take it, for now." in march
    post = scene.play_to("Sieges", faces=(2,))
    assert "\nOeniadae falls to Sparta\n🏛️ **Oeniadae falls to Sparta.**" in post
    assert (
        "Oeniadae 🎲 #2 **2** + 2 (tactics) = 4, needs 4 · Sparta +300 talents, SCI +1"
        " · Alliance SCI −1"
    ) in post
    assert "SCI is a side's run of success" in post


@pytest.mark.parametrize(
    ("event", "says"),
    [
        (events.RouteCut("athens", "chabrias", "aegina", "scione"), "Chabrias halts at Aegina"),
        (events.HelotsSubdued("sparta", "pylos"), "With Pylos regained, **Sparta subdues"),
        (events.Revolted("dolopia", None, None, Cause.INCITEMENT), "It joins nobody"),
    ],
)
def test_rare_events_are_told(event, says):
    scene = Scene("thebes-3p")
    assert says in narrated(scene.system, Passage(scene.view, [event], scene.view))


def test_idle_segments_are_told_by_what_did_not_happen():
    scene = Scene("corinthian-war")
    ends = [SegmentEnded(1, name, idle=True) for name in ("Battles", "Surrender")]
    happened = [*ends, events.RavagesCleared(("elis",)), SegmentEnded(1, "End of the turn")]
    post = narrated(scene.system, Passage(scene.view, happened, scene.view))
    assert "no battles and nobody surrenders" in post


def test_bellicosity_is_worked_out_and_explained():
    scene = Scene("corinthian-war")
    vacate(scene.war, *scene.war.forces)
    scene.war.tracks["sparta"].sci = -3
    post = scene.play_to("Bellicosity")
    assert "Sparta's will to fight falls to 5" in post
    assert "Sparta 8 → **5**" in post
    assert "Sparta's Bellicosity: 8 − 3 (from SCI) → 5." in post
    assert "Bellicosity is the will to fight" in post


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_whatever_a_gm_sets_can_be_told(scenario):
    told = 0
    for field in system_for(scenario).game.edit_fields:
        scene = Scene(scenario)
        before, game, dice = scene.view, scene.game, RandomDice(Random(0))
        target = next(iter(game.edit_targets(scene.war, field.key)), "")
        for value in game.edit_values(scene.war, field.key, target)[:4]:
            war = game.copy(scene.war)
            try:
                _, happened = game.edit(war, Edit(field.key, target, value, True), dice)
            except Refusal:
                continue
            told += bool(narrated(scene.system, Passage(before, happened, game.view(war, None))))
    assert told > 3


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_whole_war_is_summed_up_in_one_message(scenario):
    record = recorded(scenario, 5)
    summary = record.system.summarise(record.whole)
    assert len(summary) < 1600
    assert "- Turn " in summary
    for power in record.whole.after.powers.values():
        assert f": {power.spaces} space" in summary


def test_a_recap_tells_of_the_marches_still_to_be_fought_out():
    scene = Scene("corinthian-war")
    before = scene.view
    scene.march("siphae", "ismenias")
    recap = scene.system.summarise(Passage(before, scene.events, scene.view))
    assert "Ismenias (Alliance) marched to Siphae with 2 hoplites and 2 cavalry" in recap
    assert "5,000 → 4,200 talents" in recap


def test_a_recap_opens_with_what_bears_on_its_reader():
    scene = Scene("thebes-3p")
    before = scene.view
    scene.march("argos", "epaminondas", faces=(4, 3, 5))
    passage = Passage(before, scene.events, scene.view)
    his, elsewhere = scene.system.summarise(passage, ["sparta"]).split("**Elsewhere**")
    assert his.startswith("**For you**")
    assert "**Orchomenus** revolted against Sparta" in his
    assert "Athens passed" in elsewhere
    assert "For you" not in scene.system.summarise(passage, ["athens"])
