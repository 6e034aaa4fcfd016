"""How play is cut into posts, and what each holds."""

import re

from bot.store.records import Post
from bot.table.club import forgetting, profiles
from bot.table.core import cutting, history
from bot.table.gm import desk, overrule, rewind
from bot.table.medium import Unreachable
from bot.table.messages import PICTURE
from bot.table.play import moves
from bot.table.watching import chronicle, story
from tests.support.hall import feet
from tests.support.scripts import REVOLT, load_dice, march_on_sicyon
from tests.table.gm.test_overrule import first, theban_war
from tests.table.posting.test_posting import minutes


def told(game):
    return [post for post in game.posts if feet(post.text) and not post.rows]


def titled(game, words):
    [post] = [post for post in game.posts if words in post.text.partition("\n")[0]]
    return post


def rolls_in(text):
    return [int(number) for number in re.findall(r"🎲 #(\d+)", text)]


async def in_mid_turn(hall, random):
    """A battle whose player has thrown dice, and is asked again."""
    game = await hall.start("300-spartans")
    await game.play(
        random,
        until=lambda s: s.table.untold and any(not r.secret for r in s.head.step.rolls),
        skilled=True,
    )
    return game, [roll.number for roll in await game.rolls() if not roll.secret]


async def test_a_turn_rides_in_the_prompt_until_it_ends_and_is_then_one_post(hall, random):
    game, rolls = await in_mid_turn(hall, random)
    posted, turn = len(told(game)), (await game.look()).head.step.segment_after
    assert rolls[-1] in rolls_in(game.posts[-1].text)
    assert rolls_in(game.story) == rolls
    await game.play(random, until=lambda s: s.head.step.segment_after != turn, skilled=True)
    [post] = told(game)[posted:]
    assert rolls[-1] in rolls_in(post.text)
    assert re.match(r"\*\*Turn \d+ · (\w+) \(\w+ player\) ", post.text)
    assert len(post.pictures) == 1
    assert rolls_in(game.story) == [roll.number for roll in await game.rolls() if not roll.secret]


async def test_a_pause_posts_the_turn_so_far(hall, random):
    game, rolls = await in_mid_turn(hall, random)
    await game.ask(game.gm, desk.pause, "")
    assert rolls[-1] in rolls_in(told(game)[-1].text)
    assert rolls_in(game.story) == rolls


async def test_a_move_that_is_taken_back_before_it_is_posted_never_is(hall):
    game = await hall.start("corinthian-war")
    await game.do("objective siphae; leader ismenias")
    assert "sets out" in game.posts[-1].text
    await game.ask(await game.player("alliance"), moves.undo)
    assert "sets out" not in game.story


async def test_a_run_of_segments_is_one_post_with_a_picture_under_each(hall, monkeypatch):
    game = await theban_war(hall, monkeypatch)
    run = titled(game, "Sicyon falls to Thebes")
    sections = run.text.split(PICTURE)
    assert len(sections) == len(run.pictures) > 1
    assert all(len(feet(section)) == 1 for section in sections)


async def test_a_wars_turn_in_brief_has_the_whole_map(hall, monkeypatch):
    game = await theban_war(hall, monkeypatch)
    assert len(titled(game, "The turn in brief").pictures) == 1


async def test_a_revolt_and_its_spread_each_have_a_post_and_call_the_watchers(hall, monkeypatch):
    load_dice(monkeypatch, REVOLT)
    game = await hall.start("thebes-2p")
    await game.ask(game.spectator, profiles.watch, True)
    await march_on_sicyon(game)
    fall, revolt, spread = (
        titled(game, words)
        for words in ("Sicyon falls", "Orchomenus revolts", "Turn 1 · The revolt spreads")
    )
    assert game.posts.index(fall) + 1 == game.posts.index(revolt) < game.posts.index(spread)
    assert (fall.pings, revolt.pings, spread.pings) == ([], *[[game.spectator.user]] * 2)
    assert len(revolt.pictures) == len(spread.pictures) == 1


async def test_a_battles_whole_map_comes_every_fourth_turn(hall, random):
    game = await hall.start("300-spartans")
    await game.play(random, until=lambda s: s.head.step.moment.startswith("Turn 5"))
    briefs = [post for post in game.posts if "The turn in brief" in post.text]
    assert [len(post.pictures) for post in briefs] == [0, 0, 0, 1]


async def test_a_revolt_in_mid_operation_is_posted_at_once(hall, monkeypatch):
    load_dice(monkeypatch, {"incitement": 6, "revolt": (3, 5), "revolt list": 4})
    game = await hall.start("thebes-3p")
    while (await game.table()).turn.seat != "thebes":
        await game.do("pass")
    await game.do("objective elis; leader epaminondas; incite")
    assert not (await game.look()).head.step.closes
    assert titled(game, "Orchomenus revolts").pictures


async def test_fewer_maps_leaves_those_of_big_moments_and_of_the_turns_end(hall, monkeypatch):
    load_dice(monkeypatch, REVOLT)
    game = await hall.start("thebes-2p")
    await game.ask(game.gm, desk.change_setting, "maps", "fewer", "")
    await march_on_sicyon(game)
    assert not titled(game, "marches on Sicyon").pictures
    for words in "Sicyon falls", "Orchomenus revolts", "The turn in brief":
        assert len(titled(game, words).pictures) == 1


async def test_a_post_cut_off_between_its_messages_goes_on_from_there(hall, monkeypatch):
    monkeypatch.setattr("bot.table.posting.sending.QUICK_RETRIES", ())
    failures, nonces, send = [Unreachable("down")], [], hall.wall.send

    async def flaky(channel, message, nonce):
        if "Orchomenus revolts" in message.text:
            nonces.append(nonce)
            if failures:
                hall.service._courier._receipts.clear()  # as a restart would
                raise failures.pop()
        return await send(channel, message, nonce)

    hall.wall.send = flaky
    game = await theban_war(hall, monkeypatch)
    await minutes(game)
    assert len(nonces) == 2 > len(set(nonces))
    assert sorted(rolls_in(game.story)) == [roll.number for roll in await game.rolls()]


async def test_an_overrule_links_every_message_of_a_post(hall, monkeypatch):
    game = await theban_war(hall, monkeypatch)
    ids = {post.text: number for number, (_, post) in hall.wall.posts.items()}
    fallen = [ids[titled(game, words).text] for words in ("Sicyon falls", "Orchomenus revolts")]
    await game.confirm(overrule.preview, str((await first(game, "siege")).number), "1", None, "")
    assert all(f"/{message}>" in titled(game, "GM override 1**").text for message in fallen)


async def test_a_rewind_into_a_post_tells_again_what_still_stands(hall, monkeypatch):
    game = await theban_war(hall, monkeypatch)
    laid, *_ = (foot for foot in feet(titled(game, "Sicyon falls").text))
    await game.ask(game.gm, desk.pause, "")
    await game.confirm(rewind.preview, str(laid), "")
    notice = game.posts.index(titled(game, "GM override 2**"))
    assert feet(game.posts[notice + 1].text) == [laid]
    assert "falls" not in game.posts[notice + 1].text


async def test_the_log_gives_the_channels_posts_with_their_working(hall, monkeypatch):
    game = await theban_war(hall, monkeypatch)
    sitting = await game.look()
    runs = cutting.posts(await history.line(game.referee, 1, sitting.table.head))
    posts = [
        p for r in runs for p in await chronicle.read(game.referee, sitting, history.numbers(r))
    ]
    assert [chronicle.written(post) for post in posts[: len(told(game))]] == [
        post.text.replace(f"\n{PICTURE}", "") for post in told(game)
    ]
    assert sorted(r.number for post in posts for part in post for r in part.rolls) == [
        roll.number for roll in await game.rolls()
    ]
    assert "×" not in game.story
    assert "spaces × 50" in (await game.ask(game.gm, story.log, 2)).text


async def test_a_story_that_the_first_release_queued_is_delivered(hall):
    game = await hall.start("corinthian-war")
    await game.do("pass")
    step = feet(told(game)[-1].text)[-1]
    async with game.referee.sitting(game.gm) as sitting:
        sitting.changes.posts.append(
            Post.model_validate_json(f'{{"kind":"story","steps":[{step}],"with_map":true}}')
        )
    await hall.service.settled(1, game.channel)
    assert [len(post.pictures) for post in told(game) if "passes" in post.text] == [1, 1]


async def test_someone_who_is_forgotten_is_no_longer_named(hall):
    game = await hall.start("corinthian-war")
    await game.do("pass")
    assert "(alliance player)" in (await game.ask(game.gm, story.log)).text
    await game.ask(await game.player("alliance"), forgetting.forget)
    assert "alliance player" not in (await game.ask(game.gm, story.log)).text
