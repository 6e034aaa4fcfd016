"""A sandbox's own page."""

import re

from tests.support.site import Browser

RAID = "objective cleonae; take all; march"


async def into_a_sandbox(browser):
    """The same browser goes on to the page that the answer names."""
    address = re.search(r'data-goes="(sandbox/\w+/)"', (await browser.type("/sandbox")).text)[1]
    inside = Browser.__new__(Browser)
    inside.session, inside.home = browser.session, browser.home / address
    return inside


async def test_each_spectator_has_his_own_and_the_game_knows_nothing_of_it(site):
    game = await site.start("corinthian-war")
    watcher = await site.visit(game, game.spectator, spectator=True)
    before, table = (await watcher.get()).text, await game.table()
    one, other = await into_a_sandbox(watcher), await into_a_sandbox(watcher)
    assert "not the real game" in (await one.get()).words
    played = await one.type(RAID)
    assert "Sandbox · Sparta" in played.words
    assert "Cleonae" in (await one.get("story")).words
    assert "Cleonae" not in (await other.get("story")).words
    picture = played.find(r"pictures/\w+")
    assert ((await one.get(picture)).status, (await other.get(picture)).status) == (200, 404)
    assert ((await watcher.get()).text, await game.table()) == (before, table)


async def test_nothing_sent_from_it_reaches_the_game_but_a_draft(site):
    game = await site.start("corinthian-war")
    browser = await site.visit(game, await game.player("alliance"))
    real = (await browser.get("live")).find(r"tap:[\d-]+:")
    inside, table = await into_a_sandbox(browser), await game.table()
    for line in ("/game resign", "/orders intercept never", "/hint"):
        assert "for the real game" in (await inside.type(line)).words
    assert "for the real game" in (await inside.post("press", control=real, value="b0")).words
    assert "Cleonae" in (await inside.type("/operate Cleonae")).words
    page = await inside.type("/do confirm")
    assert await game.table() == table
    adopted = await inside.post("press", control=page.find(r"sandbox:[^\"]+:adopt"))
    assert 'data-goes="../../"' in adopted.text
    assert (await game.table()).chair("alliance").draft


async def test_a_players_sandbox_is_shut_to_everyone_else(site, battle):
    inside = await into_a_sandbox(await site.visit(battle, await battle.player("greeks")))
    address = "/".join(inside.home.parts[-3:])
    assert (await inside.get()).status == 200
    rival = await site.visit(battle, await battle.player("persians"))
    watcher = await site.visit(battle, battle.spectator, spectator=True)
    assert [(await each.get(address)).status for each in (rival, watcher)] == [404, 404]


async def test_the_enemys_hand_is_called_made_up_beside_the_move_and_under_standing(site, battle):
    inside = await into_a_sandbox(await site.visit(battle, await battle.player("greeks")))
    assert 'class="made-up"' not in (await inside.get()).text
    await inside.type("card three-center; done orders")
    page = await inside.get()
    assert "Sandbox · Persians" in page.words
    assert page.words.count("This side's cards are made up") == 2
    assert "Your hand" not in page.words


async def test_it_says_that_the_game_has_moved_on(site):
    game = await site.start("corinthian-war")
    inside = await into_a_sandbox(await site.visit(game, await game.player("alliance")))
    assert "out of date" not in (await inside.type(RAID)).words
    await game.do("pass")
    assert "This sandbox is out of date" in (await inside.get()).words


async def test_an_earlier_step_opens_from_inside(site):
    game = await site.start("corinthian-war")
    inside = await into_a_sandbox(await site.visit(game, await game.player("alliance")))
    address = (await inside.type("/sandbox at:1")).find(r"\.\./\.\./sandbox/\w+/")
    assert "It began at step 1" in (await inside.get(address)).words
