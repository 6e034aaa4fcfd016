from bot.table.system import Passage
from rules.peloponnesian.model.events import ControlChanged
from rules.peloponnesian.model.state import Losses
from rules.peloponnesian.model.terms import Cause
from rules.peloponnesian.model.troops import Troops
from rules.peloponnesian.position.changes import put
from rules.peloponnesian.revolts.rebellion import spread_candidates
from tests.rules.peloponnesian.theatre import vacate
from tests.systems.peloponnesian.wars import Scene

EVEN, ODD = 4, 3


def argos_falls(scene, *faces):
    """Argos has no walls, so Thebes takes it on arrival."""
    return scene.march("argos", "epaminondas", faces=faces)


def test_a_revolt_is_a_spectacle_that_says_what_set_it_off_and_what_may_follow():
    scene = Scene("thebes-3p")
    scene.wait_for("thebes")
    before, scene.events = scene.view, []
    argos_falls(scene, EVEN, 3, 5)
    march, revolt = scene.system.narrate(
        Passage(before, scene.events, scene.view, {"thebes": "Ann"})
    )
    assert (march.headline, march.spectacle) == ("Thebes (Ann) takes Argos", "")
    assert "**Thessaly and Macedon join Thebes**" in march.mattered[1]
    assert march.mattered[-1] == "**The news reaches Sparta's other subjects…**"
    assert "Orchomenus" not in "".join(march.mattered)
    assert (revolt.headline, revolt.spectacle) == ("Orchomenus revolts against Sparta", "revolt")
    assert revolt.subject.space == "orchomenus"
    cause, which, dice, sequel = revolt.mattered
    assert cause.startswith("Sparta has lost Argos, its first loss in the Peloponnese.")
    assert dice == "🎲 #3 **3 + 5** = 8: **Orchomenus revolts**, and sides with Thebes."
    assert sequel == "One more loss in the Peloponnese, and another Spartan city may rise."
    assert which == "🎲 #2 **4**: the Even list."
    assert "Orchomenus is Sparta's second loss" in revolt.routine[0]


def test_each_re_roll_has_its_dice_and_its_reason():
    scene = Scene("thebes-3p")
    put(scene.war, "ambracia", "sparta", Troops(hoplites=1))
    put(scene.war, "leucas", "athens", Troops(ships=1))
    scene.war.set_rebels("stratus", "thebes")
    scene.war.set_captor("olpae", "thebes")
    put(scene.war, "olpae", "thebes", Troops(hoplites=1))
    post = argos_falls(scene, ODD, 3, 4, 1, 1, 1, 2, 2, 2, 4, 4)
    assert "🎲 #3 **3 + 4** = 7: Ambracia is held down by Spartan troops. Again…" in post
    assert "🎲 #4 **1 + 1** = 2: Leucas is held down by the troops of Sparta's partner" in post
    assert "🎲 #5 **1 + 2** = 3: Stratus is in revolt already" in post
    assert "🎲 #6 **2 + 2** = 4: Olpae is not Sparta's to lose" in post
    assert "🎲 #7 **4 + 4** = 8: **Sollium revolts**" in post
    assert post.count("Again…") == 4


def test_a_revolt_that_is_the_next_loss_brings_a_second_table():
    scene = Scene("thebes-2p")
    vacate(scene.war, *scene.war.forces)
    scene.war.set_rebels("corone", "thebes")
    scene.war.losses["sparta"] = Losses(("corone", "argos"), 2, 1)
    spread = (6, 6, *[1] * (len(spread_candidates(scene.war)) - 2))
    post = scene.play_to("Spread of rebellion", faces=(*spread, EVEN, 3, 4, ODD, 1, 1))
    assert post.count("The dice pick") == 2
    assert "**It does not stop there.** Sparta has lost Tegea, its fifth loss" in post
    assert "**Leucas revolts**" in post


def test_a_list_on_which_nobody_can_rise_says_so():
    scene = Scene("thebes-3p")
    for space in scene.game.scenario.revolt_tables["sparta"].lists["Odd"].values():
        put(scene.war, space, "sparta", Troops(hoplites=1))
    assert "**nobody rises**" in argos_falls(scene, ODD)


def test_a_spread_post_lists_every_candidate_with_the_failures():
    scene = Scene("thebes-3p")
    vacate(scene.war, *scene.war.forces)
    scene.war.set_rebels("phlius", "thebes")
    put(scene.war, "phlius", "thebes", Troops(cavalry=1))
    post = scene.play_to("Spread of rebellion", faces=(4, 3, 1, ODD, 1, 1))
    assert post.count("(50%, from Phlius)") == len(scene.view.board.adjacent["phlius"]) == 3
    assert (
        "🔥 **Nemea** (50%, from Phlius): 🎲 #1 **4** + 2 (enemy nearby) = 6, needs 6."
        " **It revolts**, and sides with Thebes."
    ) in post
    assert "🎲 #2 **3** + 2 (enemy nearby) = 5, loyal" in post
    assert "Sparta has lost Nemea, its first loss" in post


def test_a_spread_post_says_who_holds_a_captured_candidate():
    scene = Scene("thebes-3p")
    vacate(scene.war, *scene.war.forces)
    scene.war.set_rebels("tegea", "thebes")
    scene.war.set_captor("mantinea", "thebes")
    put(scene.war, "mantinea", "thebes", Troops(hoplites=1))
    post = scene.play_to("Spread of rebellion", faces=(1,))
    assert "Mantinea (50%, from Tegea, held by Thebes)" in post


def test_an_inciter_is_not_said_to_set_out():
    scene = Scene("thebes-3p")
    scene.wait_for("thebes")
    post = scene.play("objective elis", "leader epaminondas", "incite", faces=(1,))
    assert "fails to rouse Elis" in post
    assert "Epaminondas sends his agents from Thebes." in post
    assert "sets out" not in post


def test_the_revolt_is_first_seen_in_its_own_picture():
    scene = Scene("thebes-3p")
    before = scene.view
    argos_falls(scene, EVEN, 3, 5)
    passage = Passage(before, scene.events, scene.view)
    fall, revolt = (scene.system.draw_part(passage, p).alt for p in scene.system.narrate(passage))
    assert "Argos" in fall
    assert "(Revolts)" not in fall
    assert "Orchomenus revolts" in revolt


def test_a_crowded_summary_keeps_its_revolts():
    scene = Scene("thebes-3p")
    before = scene.view
    argos_falls(scene, EVEN, 3, 5)
    captures = [ControlChanged("delphi", "thebes", "sparta", Cause.OCCUPATION)] * 12
    summary = scene.system.summarise(Passage(before, scene.events + captures, scene.view))
    assert "**Orchomenus** revolted" in summary


def test_the_helots_are_told_with_their_price():
    scene = Scene("thebes-3p")
    for space in scene.game.scenario.helots.spaces:
        scene.war.set_rebels(space, "thebes")
        put(scene.war, space, "thebes", Troops(hoplites=1))
    vacate(scene.war, "gythium")
    post = scene.play_to("Helots", faces=[1] * 20)
    assert "**The helots rise**, the serfs who feed Sparta" in post
    assert "500 talents of revenue and 2 Bellicosity" in post
    assert "Sparta loses 2 hoplites at Sparta." in post


def test_the_rules_pages_give_each_rows_chance():
    pages = Scene("thebes-2p").system.scenario_rules()
    assert "first, third, fifth and seventh loss" in pages["Spartan rebellion"]
    assert pages["Spartan rebellion"].count("/36") == 22
    assert " 7  Chalcis     6/36  17%" in pages["Athenian rebellion"]
    assert "12  Amphipolis  1/36   3%" in pages["Athenian rebellion"]
