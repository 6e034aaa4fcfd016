"""How a game comes to be rated, and what time its players are allowed."""

from random import Random

import pytest

from bot.store.records import Status
from bot.table.core.hours import DAY, HOUR
from rules.core import Refusal
from tests.support.rated import ANN, BOB, CAT, DAN, Corner

BATTLE = "300-spartans"


async def waiting(game):
    """Whoever is to move, and the other."""
    return (ANN, BOB) if (await game.table()).turn.user == ANN.user else (BOB, ANN)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("game settings", {"setting": "clock", "value": "1h"}),
        ("gm appoint", {"member": CAT}),
        ("gm seat", {"side": "persians", "player": CAT}),
    ],
)
async def test_nobody_is_started_on_terms_that_he_has_not_seen(hall, command, options):
    game = Corner(hall, 1)
    await game.say(ANN, "game new", scenario=BATTLE, rated=True)
    await game.tap(ANN, "Join as Greeks")
    await game.tap(BOB, "Join as Persians")
    await game.say(ANN, command, **options)
    other = options.get("player", BOB)
    for _ in range(2):
        assert f"tapped by {other.name}" in (await game.tap(ANN, "Start")).text
    assert [post.pings for post in game.posts if "Ann is ready" in post.text] == [[other.user]]
    call, terms = game.posts[-2:]
    assert "Ann is ready" in call.text
    assert [post for post in game.posts if post.buttons] == [terms]
    await game.tap(other, "Start")
    assert (await game.table()).rated


@pytest.mark.parametrize("switched", [False, True])
async def test_a_challenge_is_rated_only_if_its_guest_knows(hall, switched):
    game = Corner(hall, 1)
    await game.say(ANN, "game challenge", opponent=BOB, scenario=BATTLE, rated=not switched)
    if switched:
        await game.say(ANN, "game settings", setting="rated", value="yes")
    assert ("**rated**" in game.last("Accept").text) != switched
    assert ("terms have changed" in (await game.tap(BOB, "Accept")).text) == switched
    if switched:
        await game.tap(ANN, "Start")
        assert (await game.table()).status == Status.LOBBY
        await game.tap(BOB, "Start")
    assert "This game is rated" in game.story
    await game.sure(BOB, "game resign")
    await game.tap(BOB, "Rematch")
    await game.tap(ANN, "Accept")
    assert (await game.table()).rated


async def test_a_rated_game_takes_different_people_and_free_dice(hall):
    game = Corner(hall, 1)
    await game.say(ANN, "game new", scenario=BATTLE, rated=True)
    assert "rated" in (await game.say(CAT, "games")).text
    await game.tap(ANN, "Join as Greeks")
    assert "Computer plays Persians" not in [b.label for b in game.last("Start").buttons]
    assert "Hints: **off**" in game.last("Start").text
    with pytest.raises(Refusal, match="first tap Leave"):
        await game.tap(ANN, "Join as Persians")
    with pytest.raises(Refusal, match="different person"):
        await game.say(ANN, "game join", side="persians", computer="strategist")
    for holder in {"player": ANN}, {"computer": "strategist"}:
        await game.say(ANN, "gm seat", side="persians", **holder)
        with pytest.raises(Refusal, match="different person"):
            await game.tap(ANN, "Start")
    await game.say(ANN, "gm seat", side="persians", player=BOB)
    await game.say(ANN, "gm next", faces="1 1", reason="mine")
    with pytest.raises(Refusal, match="fixed dice"):
        await game.tap(BOB, "Start")


async def test_a_stalled_game_can_be_claimed_after_a_week_in_which_the_bot_was_up(hall):
    game = await Corner(hall, 1).begin(ANN, BOB)
    absent, other = await waiting(game)
    hall.now += 10 * DAY
    await game.wait(7 * DAY - HOUR)
    assert "cannot be claimed before" in (await game.say(other, "game claim")).text
    await game.wait(2 * HOUR)
    with pytest.raises(Refusal, match="waiting for you"):
        await game.tap(absent, "Claim the game")
    with pytest.raises(Refusal, match="neutral GM or the other players"):
        await game.tap(CAT, "Claim the game")
    await game.say(other, "game claim")
    assert await game.scores() == {absent.name: "lost", other.name: "won"}


async def test_a_move_that_is_undone_does_not_put_off_a_claim(hall):
    game = await Corner(hall, 1).begin(ANN, BOB, scenario="corinthian-war", pace="live")
    absent, other = await waiting(game)
    await game.wait(7 * DAY - 2 * HOUR)
    await game.play(Random(2), most=1)
    await game.say(absent, "undo")
    await game.wait(3 * HOUR)
    await game.tap(other, "Claim the game")
    assert await game.over()


@pytest.mark.parametrize("label", ["Claim the game", "Seat the computer"])
async def test_a_clock_that_runs_out_stalls_it_and_whoever_is_replaced_has_lost(hall, label):
    game = await Corner(hall, 1).begin(ANN, BOB, clock="1h")
    absent, other = await waiting(game)
    await game.wait(2 * HOUR)
    await game.tap(other, label)
    if not await game.over():
        await game.sure(other, "game resign")
    assert (await game.scores()).items() >= {(absent.name, "lost"), (other.name, "won")}


@pytest.mark.parametrize("replaced", [False, True])
async def test_an_unfinished_game_counts_only_against_one_who_had_left(hall, replaced):
    game = await Corner(hall, 1).begin(ANN, BOB, gm=CAT)
    if replaced:
        await game.sure(CAT, "gm seat", side="greeks", player=DAN)
    await game.sure(CAT, "gm end", reason="dusk")
    counted = {"Ann": "lost", "Bob": "won", "Dan": "none"}
    assert await game.scores() == (counted if replaced else {"Ann": "none", "Bob": "none"})
    assert ("📈" in game.story) == replaced


async def test_a_lost_game_cannot_be_left_to_die(hall):
    game = await Corner(hall, 1).begin(ANN, BOB, clock="1h")
    absent, other = await waiting(game)
    await game.wait(2 * HOUR)
    hall.stay_up(30 * DAY)
    await game.sure(absent, "game new")
    assert await game.scores() == {absent.name: "lost", other.name: "won"}


@pytest.mark.parametrize("rated", [False, True])
async def test_a_rated_game_waits_for_fourteen_days_away(hall, rated):
    game = await Corner(hall, 1).begin(ANN, BOB, rated=rated, clock="1h")
    mover, _ = await waiting(game)
    answer = await game.say(mover, "me set", days_away=90)
    assert ("waits only until" in answer.text) == rated
    ends = hall.referee.deadline(await game.look())
    assert ends == hall.now + (14 if rated else 90) * DAY + HOUR
    hall.now += 14 * DAY
    assert ("you have used them" in (await game.say(mover, "me set", days_away=9)).text) == rated
    await game.wait(3 * HOUR)
    assert ("Claim the game" in {b.label for p in game.posts for b in p.buttons}) == rated


async def test_days_away_that_are_not_taken_are_given_back(hall):
    await Corner(hall, 1).say(ANN, "me set", days_away=10)
    game = await Corner(hall, 1).begin(ANN, BOB)
    hall.now += 3 * DAY
    await game.say(ANN, "me set", days_away=0)
    assert "leaves you 6." in (await game.say(ANN, "me set", days_away=5)).text


@pytest.mark.parametrize(("rule", "follows"), [("move", "safe move"), ("forfeit", "forfeits")])
async def test_no_claim_is_promised_where_the_clock_decides(hall, rule, follows):
    game = await Corner(hall, 1).begin(ANN, BOB, clock="1h", timeout=rule)
    _, other = await waiting(game)
    assert follows in (await game.say(other, "game claim")).text
    assert ("lose on time" in game.story) == (rule == "forfeit")
