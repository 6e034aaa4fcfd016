"""After an overrule or a rewind, the channel and `/log` say rightly what stands."""

import re
from dataclasses import replace

import pytest

from bot.table.gm import desk, overrule, rewind
from bot.table.watching import export, position, story
from rules.core import Edit, Refusal
from tests.support import meddling
from tests.support.hall import feet
from tests.table.gm.test_overrule import first, theban_war

FALLEN, RESTORED = "no longer stand as written", "stand again:"
BRIEF = "The turn in brief"


def linked(game, text, words):
    """The posts that the line with these words links to."""
    line = next((line for line in text.splitlines() if words in line), "")
    return [game.hall.wall.posts[int(post)][1].text for post in re.findall(r"/(\d+)>\)", line)]


def notice(game):
    return [post.text for post in game.posts if "⚖️" in post.text][-1]


def briefs(game):
    return [post.text for post in game.posts if BRIEF in post.text]


async def overrule_siege(game, faces):
    head = (await game.table()).head
    await game.confirm(overrule.preview, str((await first(game, "siege")).number), faces, None, "")
    return f"{head} before an override"


async def whole_log(game):
    pages = [await game.ask(game.gm, story.log)]
    while "Earlier" in [button.label for button in pages[0].buttons]:
        pages.insert(0, await game.press(game.gm, pages[0], "Earlier"))
    return "\n".join(page.text for page in pages)


async def test_rewinding_an_overrule_restores_just_the_posts_that_it_voided(hall, monkeypatch):
    game = await theban_war(hall, monkeypatch)
    await overrule_siege(game, "5")
    before = await overrule_siege(game, "4")
    siege, revolt = voided = linked(game, notice(game), FALLEN)
    assert "**5** (set by the GM)" in siege
    assert "Orchomenus revolts" in revolt
    assert len(briefs(game)) == 1

    preview = await game.confirm(rewind.preview, before, "")
    assert "0 actions and 1 roll" in preview.text
    fallen, _ = linked(game, notice(game), FALLEN)
    assert "**4** (set by the GM)" in fallen
    assert linked(game, notice(game), RESTORED) == voided
    assert len(briefs(game)) == 1


async def test_posts_beyond_the_few_that_are_linked_are_still_named(hall, monkeypatch):
    game = await theban_war(hall, monkeypatch)
    await overrule_siege(game, "1")
    assert len(linked(game, notice(game), FALLEN)) == 6
    assert ", the turn in brief, " in notice(game)


async def test_the_turn_in_brief_is_worked_out_again(hall, monkeypatch):
    monkeypatch.setattr("bot.table.gm.corrections._MOST_LINKS", 999)
    game = await theban_war(hall, monkeypatch)
    before = await overrule_siege(game, "1")
    taken, held = briefs(game)
    assert "revolted" in taken
    assert "revolted" not in held
    assert taken in linked(game, notice(game), FALLEN)

    await game.confirm(rewind.preview, before, "")
    assert held in linked(game, notice(game), FALLEN)
    assert taken in linked(game, notice(game), RESTORED)
    assert briefs(game)[-1] == taken


async def test_the_log_has_the_channels_numbers_and_marks_a_reversed_override(hall, monkeypatch):
    game = await theban_war(hall, monkeypatch)
    before = await overrule_siege(game, "5")
    log = await whole_log(game)
    assert feet(log)
    assert set(feet(log)) <= set(feet(game.story))
    assert RESTORED not in log
    assert "The position after GM override 1" in game.story
    assert linked(game, log, FALLEN) == linked(game, notice(game), FALLEN)

    await game.confirm(rewind.preview, before, "")
    _, overruled, rewound = (await whole_log(game)).split("⚖️")
    assert "This override no longer stands" in overruled
    assert FALLEN not in overruled
    assert "This override no longer stands" not in rewound
    assert RESTORED in rewound


async def test_an_edit_that_was_played_again_keeps_its_place_and_stands(hall, monkeypatch):
    game = await theban_war(hall, monkeypatch)
    await game.ask(game.gm, desk.set_field, Edit("vp", "thebes", "40"), "")
    before = await overrule_siege(game, "5")
    log = await whole_log(game)
    assert "This override no longer" not in log
    assert log.index("(set by the GM)") < log.index("GM override 1") < log.index("GM override 2")
    await game.confirm(rewind.preview, before, "")
    assert "vp" not in notice(game)
    await game.confirm(rewind.preview, "2", "")
    assert "vp (thebes) no longer stands" in notice(game)
    assert "This override no longer" in (await whole_log(game)).split("⚖️")[1]


async def test_a_rewind_to_a_renumbered_step_says_that_the_overrule_stays(hall, monkeypatch):
    game = await theban_war(hall, monkeypatch)
    foot = str(feet(game.story)[-2])
    await overrule_siege(game, "5")
    preview = await game.ask(game.gm, rewind.preview, foot, "")
    assert f"Step {foot} was played again" in preview.text
    assert "The overrule stays" in preview.text
    preview = await game.confirm(rewind.preview, re.search("“(.*)”", preview.text)[1], "")
    assert "The overrule stays" not in preview.text
    assert not (await first(game, "siege")).by_gm


async def test_a_verdict_that_is_rewound_no_longer_stands(hall):
    game = await hall.start("corinthian-war")
    await game.do("pass")
    await game.ask(game.gm, desk.end, "sparta", "")
    await game.confirm(rewind.preview, None, "")
    [verdict] = linked(game, notice(game), FALLEN)
    assert "Victory for Sparta" in verdict


@pytest.mark.parametrize("scenario", ["thebes-2p", "300-spartans"])
async def test_the_posts_said_to_stand_tell_exactly_the_rolls_in_force(
    hall, monkeypatch, random, scenario
):
    monkeypatch.setattr("bot.table.gm.corrections._MOST_LINKS", 999)
    monkeypatch.setattr("bot.table.gm.corrections._MOST_NAMED", 999)
    game = await hall.start(scenario)
    await game.play(random, most=6, skilled=True)
    deeds = meddling.overrule_a_roll, meddling.edit, meddling.overrule_a_roll, meddling.go_back
    await meddling.meddle(game, random, deeds * 2)
    await game.confirm(rewind.preview, f"{(await game.table()).head // 2}", "")
    await game.confirm(rewind.preview, (await points(game))[0].label.partition(" · ")[0], "")
    standing = {}
    for number, (_, post) in sorted(hall.wall.posts.items()):
        standing[number] = "⚖️" not in post.text and BRIEF not in post.text
        for line in post.text.splitlines():
            for told in re.findall(r"\[step [^]]+\]\([^)]*/(\d+)>\)", line):
                assert standing[int(told)] == (FALLEN in line)
                standing[int(told)] = RESTORED in line
    posts = "".join(hall.wall.posts[number][1].text for number in standing if standing[number])
    told = sorted(map(int, re.findall(r"🎲 #(\d+)", posts)))
    assert told == sorted(roll.number for roll in await game.rolls() if not roll.secret)


async def points(game):
    return await game.suggestions(game.gm, "gm rewind", "step")


async def test_a_rewind_that_reverts_a_house_rule_says_so(hall):
    game = await hall.start("corinthian-war")
    await game.do("pass")
    rule = (await game.look()).game.house_rules[0]
    other = next(choice for choice in rule.choices if choice != rule.default)
    await game.ask(game.gm, desk.change_setting, rule.key, other, "")
    preview = await game.confirm(rewind.preview, None, "")
    said = f"“{rule.title}” goes back: {other} → **{rule.default}**"
    assert said in preview.text
    assert said in notice(game)
    assert "house rule" not in (await game.confirm(rewind.preview, None, "")).text


async def test_the_map_of_a_step_that_was_set_aside_says_so(hall, monkeypatch):
    game = await theban_war(hall, monkeypatch)
    siege = next(s for s in await game.steps() if any(r.kind == "siege" for r in s.rolls))
    head = (await game.table()).head
    await overrule_siege(game, "5")
    for step, aside in (siege.parent, False), (siege.number, True), (head, False):
        shown = await game.ask(game.spectator, position.show_map, None, str(step))
        assert ("set aside" in shown.text) == aside


async def test_a_changed_face_marks_that_die_alone(hall, monkeypatch):
    game = await theban_war(hall, monkeypatch)
    revolt = await first(game, "revolt")
    await game.confirm(overrule.preview, str(revolt.number), "3 6", None, "")
    assert f"#{revolt.number} **3** + **6** (set by the GM)" in game.story
    [listed] = [roll for roll in (await game.export())["rolls"] if roll["set_by_gm"]]
    assert listed["left_to_chance"] == [0]


async def test_one_fixed_face_leaves_the_rest_of_the_throw_in_the_tallies(hall, random):
    game = await hall.start("300-spartans")
    await game.ask(game.gm, desk.fix_next, "1", "")
    await game.play(random, until=lambda sitting: not sitting.table.fixed_faces, skilled=True)
    public = [roll for roll in await game.rolls() if not roll.secret]
    assert len(public[0].faces) > 1
    tallies = (await game.ask(game.spectator, position.dice)).text
    counted = sum(map(int, re.findall(r"\*\*, (\d+) dice", tallies)))
    assert counted == sum(len(roll.faces) for roll in public) - 1


async def test_players_and_gm_export_a_finished_game_from_elsewhere_on_its_server(hall):
    game = await hall.start("corinthian-war")
    number, player = (await game.table()).id, await game.player("sparta")

    async def reaches(person, server=1):
        caller = replace(person, server=server, channel=99, game=number)
        offered = await export.within_reach(hall.referee, replace(caller, game=None))
        try:
            await export.export(hall.referee, caller)
        except Refusal:
            return bool(offered)
        return [table.id for table in offered] == [number]

    assert not await reaches(player)
    await game.ask(game.gm, desk.end, None, "")
    assert await reaches(player)
    assert await reaches(game.gm)
    assert not await reaches(game.spectator)
    assert not await reaches(player, server=2)
