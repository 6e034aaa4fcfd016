import json

import pytest

from bot.table.core import history, roll_log
from bot.table.gm import desk, overrule, rewind
from rules.core import Action, Edit, Refusal, ScriptedDice
from tests.support.hall import feet
from tests.support.scripts import REVOLT, load_dice, march_on_sicyon


async def natural_position(game):
    """The position that the bare engine reaches with the actions and faces now in force."""
    sitting = await game.look()
    rules, state = sitting.game, sitting.game.start()
    dice = ScriptedDice(face for roll in await game.rolls() for face in roll.faces)
    for step in history.in_force(await game.steps(), sitting.table.head)[1:]:
        rules.advance(state, Action.of(step.action) if step.action else None, dice)
    assert not dice.faces
    return rules.dump(state)


async def position(game):
    return (await game.look()).head.state


async def first(game, kind):
    return next(roll for roll in await game.rolls() if roll.kind == kind)


async def theban_war(hall, monkeypatch, channel=1, **faces):
    with monkeypatch.context() as patch:
        load_dice(patch, REVOLT | faces)
        game = await hall.start("thebes-3p", channel)
        await march_on_sicyon(game)
    return game


@pytest.mark.parametrize(
    ("kind", "faces", "outcome", "told"),
    [
        ("siege", None, "siege fails", "Sicyon"),
        ("revolt", None, "tegea", "Tegea"),
        ("revolt", "1 1", None, "Elis"),
        ("spread", "1", None, "🎲 #{number} **1** (set by the GM)"),
    ],
)
async def test_an_overruled_roll_gives_the_game_in_which_it_fell_that_way(
    hall, monkeypatch, kind, faces, outcome, told
):
    game = await theban_war(hall, monkeypatch)
    before, old, posted = await position(game), await first(game, kind), len(game.posts)
    await game.confirm(overrule.preview, f"#{old.number}", faces, outcome, "a cocked die")

    new = await first(game, kind)
    assert (new.number, new.by_gm) == (old.number, True)
    assert new.outcome != old.outcome
    assert await position(game) == await natural_position(game) != before
    notice, *retold = game.posts[posted - 1 :]
    assert all(part in notice.text for part in ("Gorgo", old.outcome, new.outcome, "a cocked die"))
    assert "no longer stand" in notice.text
    assert set(notice.pings) == set((await game.table()).players)
    assert told.format(number=old.number) in "".join(post.text for post in retold)
    assert any(post.pictures for post in retold)


async def test_a_siege_that_now_fails_takes_its_revolt_with_it(hall, monkeypatch):
    game = await theban_war(hall, monkeypatch)
    await game.confirm(overrule.preview, str((await first(game, "siege")).number), "1", None, "")
    assert not {"revolt", "spread", "north"} & {roll.kind for roll in await game.rolls()}


async def test_other_rolls_keep_their_faces_and_numbers(hall, monkeypatch):
    game = await theban_war(hall, monkeypatch)
    north, spread = await first(game, "north"), await first(game, "spread")
    await game.confirm(overrule.preview, str(spread.number), "1", None, "")
    assert await first(game, "north") == north


async def test_an_overruled_attack_at_thermopylae(hall, random):
    game = await hall.start("300-spartans")
    hit = None
    while hit is None:
        await game.play(random, most=1, skilled=True)
        hit = next(
            (r for r in await game.rolls() if r.kind == "attack" and "hit" in r.outcome), None
        )
    before = await position(game)
    await game.confirm(overrule.preview, str(hit.number), None, "no effect", "misread")
    [changed] = [roll for roll in await game.rolls() if roll.number == hit.number]
    assert changed.outcome == "no effect"
    assert await position(game) == await natural_position(game) != before


async def test_a_late_correction_keeps_the_play_since(hall, monkeypatch, random):
    game = await theban_war(hall, monkeypatch)
    await game.play(random, most=12)
    was = history.in_force(await game.steps(), (await game.table()).head)
    rolls, siege = await game.rolls(), await first(game, "siege")
    preview = await game.confirm(overrule.preview, str(siege.number), "5", None, "it was a 5")
    assert "Set aside: nothing" in preview.text
    now = history.in_force(await game.steps(), (await game.table()).head)
    assert [step.action for step in now] == [step.action for step in was]
    assert [roll for roll in await game.rolls() if not roll.by_gm] == [
        r for r in rolls if r != siege
    ]


async def test_a_move_that_is_no_longer_legal_is_set_aside_with_notice(hall, monkeypatch):
    game = await hall.start("corinthian-war")
    load_dice(monkeypatch, {"auguries": 1})
    while not any(roll.kind == "auguries" for roll in await game.rolls()):
        sitting = await game.look()
        await game.do(next(a for a in sitting.decision().actions if a.verb != "pass"))
    await game.do("objective delphi")
    omens = await first(game, "auguries")
    preview = await game.confirm(overrule.preview, str(omens.number), "6", None, "")
    assert "objective delphi" in preview.text
    assert "1 later action set aside" in game.story


async def test_a_preview_draws_no_die_and_changes_nothing(hall, monkeypatch):
    game = await theban_war(hall, monkeypatch, siege=1)
    table, posts = await game.table(), len(game.posts)
    siege = await first(game, "siege")
    preview = await game.ask(game.gm, overrule.preview, str(siege.number), "6", None, "")
    assert "a new roll (Spartan rebellion" in preview.text
    await game.press(game.gm, preview, "Cancel")
    after = await game.table()
    assert (after.rolls, after.head, len(game.posts)) == (table.rolls, table.head, posts)
    with pytest.raises(Refusal, match="used or replaced"):
        await game.press(game.gm, preview, "Confirm")


async def test_a_preview_goes_stale_when_the_game_moves_on(hall, monkeypatch):
    game = await theban_war(hall, monkeypatch)
    preview = await game.ask(game.gm, rewind.preview, "2", "")
    await game.do("pass")
    with pytest.raises(Refusal, match="moved on"):
        await game.press(game.gm, preview, "Confirm")


@pytest.mark.parametrize(
    ("faces", "outcome", "why"),
    [("7", None, "not a face"), ("1 2", None, "needs 1 face"), ("6", None, "already"),
     (None, None, "either"), (None, "Tegea", "no outcome called")],
)  # fmt: skip
async def test_faces_that_do_not_fit_are_refused(hall, monkeypatch, faces, outcome, why):
    game = await theban_war(hall, monkeypatch)
    number = str((await first(game, "siege")).number)
    with pytest.raises(Refusal, match=why):
        await game.ask(game.gm, overrule.preview, number, faces, outcome, "")


async def test_a_roll_that_the_rules_now_read_differently_gets_a_rewind(hall, monkeypatch):
    game = await theban_war(hall, monkeypatch)
    async with hall.referee.store.database.transaction() as db:
        await db.execute("UPDATE steps SET events = CAST('[]' AS BLOB)")
    with pytest.raises(Refusal, match=r"/gm rewind to step \d+"):
        await game.ask(
            game.gm, overrule.preview, str((await first(game, "siege")).number), "1", None, ""
        )


async def test_a_card_draw_cannot_be_overruled(hall):
    game = await hall.start("300-spartans")
    with pytest.raises(Refusal, match="not the number of a public roll"):
        await game.ask(game.gm, overrule.preview, "1", "1", None, "")


async def test_overruling_can_take_a_victory_away(hall, monkeypatch):
    load_dice(monkeypatch, {"interception": 1, "siege": 6, "auguries": 6})
    game = await hall.start("corinthian-war")
    await game.do("pass")
    for edit in (
        ("troops", "argos", "none"),
        ("control", "argos", "sparta"),
        ("troops", "thebes", "none"),
    ):
        await game.ask(game.gm, desk.set_field, Edit(*edit), "")
    await game.do("objective thebes; leader lysander; take all; march")
    while (sitting := await game.look()).table.turn:
        await game.do(sitting.game.default_action(sitting.state))
    assert (await game.export())["result"]["winners"] == ["sparta"]
    monkeypatch.undo()
    await game.confirm(overrule.preview, str((await first(game, "siege")).number), "1", None, "")
    assert (await game.export())["result"] is None
    assert [secret.revealed for secret in (await game.table()).secrets] == [True, False]


async def test_fixed_faces_go_to_the_coming_public_dice_and_are_listed(hall, random):
    game = await hall.start("corinthian-war")
    await game.ask(game.gm, desk.fix_next, "2, 5", "real dice")
    await game.play(random)
    dice = [roll for roll in await game.rolls() if not roll.lot]
    assert [(roll.faces, roll.by_gm) for roll in dice[:2]] == [((2,), True), ((5,), True)]
    export = await game.export()
    assert sum(roll["set_by_gm"] for roll in export["rolls"]) == 2
    roll_log.verify(roll_log.Ledger.model_validate_json(json.dumps(export)))
    assert "The GM made 1 override." in game.story


async def test_the_number_on_a_post_that_still_stands_keeps_the_override(hall, monkeypatch):
    game = await theban_war(hall, monkeypatch)
    foot = str(feet(game.story)[-2])
    await game.confirm(overrule.preview, str((await first(game, "siege")).number), "5", None, "")
    await game.confirm(rewind.preview, foot, "")
    assert (await first(game, "siege")).faces == (5,)
    assert "no longer stands" in (await game.confirm(rewind.preview, "2", "")).text


async def test_overruling_a_roll_leaves_an_agreed_ending_standing(hall, monkeypatch):
    game = await theban_war(hall, monkeypatch)
    await game.ask(game.gm, desk.end, "thebes", "conceded")
    await game.confirm(overrule.preview, str((await first(game, "siege")).number), "5", None, "")
    assert (await game.export())["result"]["winners"] == ["thebes"]
