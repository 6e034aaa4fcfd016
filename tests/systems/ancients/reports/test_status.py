"""Who is ahead, where the banners came from, and advice that fits the battle."""

import json

import pytest

from bot.systems.ancients import AncientsSystem
from bot.table.system import Passage
from rules.ancients.position.banners import account
from scenarios import files
from tests.rules.ancients.field import GREEKS, PERSIANS, pass_at
from tests.support.stories import narrated
from tests.systems.ancients.battles import ODD, THERMOPYLAE, steps_of


def status(field):
    return THERMOPYLAE.status(field.game.view(field.state, None))


def told(field):
    view = field.game.view(field.state, None)
    return narrated(THERMOPYLAE, Passage(view, field.events, view))


def looted():
    return pass_at("D8 HI Leonidas, D7 HI", "C9 AX, H8 MI Xerxes").order("C9").do("move C9 B9")


def as_the_first_release_saved_it(field):
    saved = json.loads(field.game.dump(field.state))
    del saved["looted"]
    field.state = field.game.load(json.dumps(saved).encode())
    return field


@pytest.mark.parametrize(
    ("greeks", "persians", "expected"),
    [
        (0, 0, "**Neither side is ahead:** no banner has been won."),
        (3, 2, "**Neither side is ahead:** each has the same share of its target."),
        (5, 4, "**Persians are ahead**, with 40% of their target against 33.3%. Persians need 6"),
        (1, 0, "**Greeks are ahead**, with the only banners so far."),
        (15, 9, "🏁 **Greeks have won.** They reached their target of 15 banners."),
    ],
)
def test_the_side_with_more_of_its_target_is_ahead(greeks, persians, expected):
    field = pass_at("D8 HI", "H8 MI")
    field.edit("banners", PERSIANS, str(persians))
    field.edit("banners", GREEKS, str(greeks))
    assert status(field).startswith(expected)


def test_a_sudden_death_is_named_as_the_reason():
    field = pass_at("E8 HI", "F8 Xerxes, I9 AX", GREEKS).attack("E8", "F8", "helmet " * 5)
    assert status(field).startswith("🏁 **Greeks have won.** The death of Xerxes ended the battle")
    assert "attack Xerxes F8" in told(field)


def test_every_banner_is_accounted_for():
    field = looted()
    field.edit("unit", "D7", "none", triggers=True)
    field.edit("leader", "Leonidas", "fled", triggers=True)
    field.edit("banners", PERSIANS, "7")
    assert (
        "- Banners: 2 for Spartan hoplites; 2 for the flight of Leonidas;"
        " 2 for looting the camp at B9; 1 given by the GM\n"
    ) in status(field)
    field.edit("banners", PERSIANS, "3")
    assert "3 withheld by the GM" in status(field)


def test_an_old_battle_names_its_looted_camp():
    assert "2 for looting the camp at B9" in status(as_the_first_release_saved_it(looted()))


def test_an_old_battle_keeps_its_account_when_the_camp_is_looted_later():
    field = as_the_first_release_saved_it(pass_at("D8 HI Leonidas", "C9 AX"))
    assert "Banners: 2 for looting the camp at B9\n" in status(field.order("C9").do("move C9 B9"))


@pytest.mark.parametrize("saved", [lambda field: field, as_the_first_release_saved_it])
def test_a_camp_that_the_gm_removed_was_not_looted(saved):
    field = pass_at("D8 HI", "C9 AX")
    field.edit("terrain", "B9", "clear")
    assert "looting" not in status(saved(field))


@pytest.mark.parametrize("system", [THERMOPYLAE, ODD], ids=["thermopylae", "odd"])
def test_without_a_gm_no_banner_is_ever_put_down_to_him(system):
    for step in steps_of(system, 1):
        assert not any(account(step.after, seat).ruled for seat in step.after.banners)


def test_units_worth_a_banner_each_are_counted_together():
    field = pass_at("D8 HI", "E8 MI")
    field.state.lost[PERSIANS], field.state.banners[GREEKS] = ("AX", "LB", "AX"), 3
    assert "Banners: 3 for levies ×2 and archers\n" in status(field)


def test_a_prize_that_is_gone_is_no_longer_a_goal():
    field = looted()
    assert "killing **Xerxes**" in status(field)
    field.edit("leader", "Xerxes", "fled")
    assert "killing" not in status(field)
    assert "looting the camp 2" not in status(field)


def test_nobody_has_eleven_banners_of_ten():
    field = pass_at("D8 HI", "C9 AX")
    field.edit("banners", PERSIANS, "9")
    view = field.order("C9").do("move C9 B9").game.view(field.state, None)
    texts = [told(field), status(field), THERMOPYLAE.verdict(view, view.verdict)]
    assert not any("of 10" in text.replace("target of 10", "") for text in texts)
    assert all("11" in text for text in texts)


def test_a_block_lost_to_looting_is_not_the_enemys_doing():
    field = looted()
    view = field.game.view(field.state, None)
    assert "cost the enemy" not in THERMOPYLAE.summarise(Passage(view, field.events, view))


def test_a_unit_that_rallies_twice_is_told_of_once():
    field = pass_at("D8 HI 1 Leonidas", "H8 MI", GREEKS).play("rally", "heavy heavy flag flag flag")
    assert told(field.do("rally D8; rally D8")).count("rally to") == 1
    assert "rally to 3 blocks" in told(field)


def test_each_side_is_advised_by_its_own_set_up():
    greeks, persians = THERMOPYLAE.primer().splitlines()[-2:]
    assert "hold it" in greeks
    assert "Keep a guard in the camp at B9" in greeks
    assert all(words in persians for words in ["Shoot first", "never hit", "Keep Xerxes well back"])


def test_no_advice_is_given_about_what_the_scenario_lacks():
    text = files.built_in()["300-spartans"]
    text = text.replace('hexes = ["D6-D10"]', 'hexes = ["A6"]').replace('"camp"', '"hill"')
    primer = AncientsSystem(text).primer()
    assert "wall" not in primer
    assert "camp" not in primer
