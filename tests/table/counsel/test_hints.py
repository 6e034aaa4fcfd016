import re

import pytest

from bot.table.counsel import hints
from bot.table.gm import desk
from bot.table.play import moves, panel
from rules.core import Refusal
from tests.support.counsel import asker, fits_discord


async def draft_of(game, seat):
    return (await game.table()).chair(seat).draft


@pytest.mark.parametrize(
    ("scenario", "seat"), [("corinthian-war", "alliance"), ("300-spartans", "greeks")]
)
async def test_each_hint_has_a_reason_chances_and_a_button_that_drafts_it(hall, scenario, seat):
    game = await hall.start(scenario)
    you, posts, head = await asker(game, seat), game.posts, (await game.table()).head
    text = await you.run("hint")
    fits_discord(you.message)
    told = re.findall(r"^\*\*\d\.\*\* .+\n.+\.\n-# .+$", text, re.MULTILINE)
    assert you.labels == [f"Draft {n}" for n in range(1, len(told) + 1)]
    assert len(told) in (2, 3)
    assert "**The enemy.**" in text
    drafts = []
    for label in you.labels:
        await you.run("hint")
        assert "That is now your draft" in await you.press(label)
        assert "Confirm" in you.labels
        drafts.append(await draft_of(game, seat))
        await game.ask(you.caller, moves.undo)
    assert len({repr(draft) for draft in drafts if draft}) == len(told)
    assert (game.posts, (await game.table()).head) == (posts, head)


async def test_a_summons_is_only_the_start_of_each_hint(hall):
    game = await hall.start("corinthian-war")
    await game.do("objective thebes; march")
    you = await asker(game, "sparta")
    text = await you.run("hint")
    assert len(re.findall(r"Summon Agesilaus \(.+ 30 VP\)\. \w+", text)) == len(you.labels) > 1
    await you.press("Draft 2")
    assert "Confirm" in you.labels


async def test_an_interception_is_hinted_both_ways(hall):
    game = await hall.start("corinthian-war", pace="live")
    await game.do("objective sparta; leader ismenias; take all; march")
    text = await (await asker(game, "sparta")).run("hint")
    assert "Let him through" in text
    assert "Intercept at" in text


async def test_a_hint_goes_on_from_an_unfinished_draft(hall):
    game = await hall.start("corinthian-war")
    you = await asker(game, "alliance")
    await you.run("play")
    await you.pick("Cleonae")
    assert "going on from your draft" in await you.run("hint")
    await you.press("Draft 1")
    assert (await draft_of(game, "alliance"))[0][0] == "objective cleonae"
    assert "Confirm" in you.labels


async def test_the_record_counts_one_hint_for_each_position(hall):
    game = await hall.start("corinthian-war")
    alliance, sparta = await asker(game, "alliance"), await asker(game, "sparta")
    assert hints.taken(await game.table()) == ""
    await alliance.run("hint")
    assert "1 so far" in await alliance.run("hint")
    with pytest.raises(Refusal, match="not your move"):
        await sparta.run("hint")
    await game.do("objective thebes; march")
    await game.do("pass")
    with pytest.raises(Refusal, match="out of date"):
        await alliance.press("Draft 1")
    await alliance.run("hint")
    await game.ask(game.gm, desk.end, None, "enough")
    assert "Hints taken: Sparta 0 · Alliance 2." in game.story
    assert (await game.export())["hints"] == {"sparta": 0, "alliance": 2}


async def test_no_hint_is_had_uncounted_or_at_a_table_without_them(hall):
    game = await hall.start("corinthian-war")
    you = await asker(game, "alliance")
    with pytest.raises(Refusal, match="out of date"):
        await you.use(f"hint:{panel.stamp_of(await game.table())}:1")
    await game.ask(game.gm, desk.change_setting, "hints", "off", "agreed")
    with pytest.raises(Refusal, match="Hints are off"):
        await you.run("hint")
    assert not await draft_of(game, "alliance")
