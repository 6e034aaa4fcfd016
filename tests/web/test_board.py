import asyncio
import json
import re

import pytest

from bot.table.club import lobby
from bot.table.gm import desk
from bot.table.play import panel, taps
from bot.table.watching import chronicle, position, rulebook
from bot.web import public
from tests.support.hall import SCENARIOS, Party


def offer(offered, label):
    every = [o for each in offered.lists for entry in each.offers for o in entry.inside or [entry]]
    return next(o.token for o in [*every, *offered.buttons] if o.label.startswith(label))


async def lines_for(browser, line):
    return [each["line"] for each in json.loads((await browser.get("suggest", line=line)).text)]


async def test_a_draft_goes_from_discord_to_the_page_and_back(site, war):
    player = await war.player("sparta")
    browser = await site.visit(war, player)
    async with browser.events() as stream:
        await stream.next()
        begun = await panel.panel_for(war.referee, player)
        await war.ask(player, taps.tap, f"{begun.stamp}:{offer(begun, 'Argos')}", [])
        version = await stream.next()
    page = await browser.get("live")
    assert version in page.text
    assert "🎯 Argos" in page.words

    await browser.tap("back")
    await browser.tap(offer(begun, "Corinth"))
    assert "**Corinth**" in (await war.ask(player, taps.open_panel)).text
    rolls = (await war.table()).rolls
    await browser.type("/operate Corinth")
    assert (await war.table()).rolls == rolls
    assert "Played" in (await browser.type("confirm")).words
    await site.hall.service.settled(1, war.channel)
    assert "Corinth" in war.posts[-2].text + war.posts[-1].text


async def test_a_stale_tap_changes_nothing_and_brings_the_present_panel(site, war):
    browser = await site.visit(war, await war.player("sparta"))
    old = (await browser.get()).find(r"tap:[\d-]+:")
    await browser.tap("c0.0")
    draft = (await war.table()).chair("sparta").draft
    page = await browser.post("press", control=old, value="c0.1")
    assert "out of date" in page.words
    assert page.find(r"tap:[\d-]+:") != old
    assert (await war.table()).chair("sparta").draft == draft


async def test_pieces_that_cannot_be_ordered_together_are_refused_with_the_cause(site):
    text = site.hall.referee.library.find("first-blood")
    game = await site.start(text.replace("Order Medium Troops", "Coordinated Attack"))
    player = await game.player("phocians")
    browser = await site.visit(game, player)
    await browser.type("/card Coordinated Attack")
    offered = await panel.panel_for(game.referee, player)
    page = await browser.tap(offer(offered, "Slingers B6"), offer(offered, "Veterans B7"))
    assert "cannot order B7 as well as the pieces already picked. You can order B9" in page.words


async def test_a_turn_begins_with_the_last_one_marked_on_the_map(site, battle, monkeypatch):
    await battle.do("card Leadership Any Section; order C4; done; move C4 B4; end")
    system, marked = type((await battle.look()).system), []
    real = system.draw
    monkeypatch.setattr(system, "draw", lambda s, *a: marked.append(s.scene(*a)) or real(s))
    browser = await site.visit(battle, await battle.player("persians"))
    await browser.get((await browser.get("live")).find(r"map/\d+"))
    assert marked == [["B4", "C4"]]


async def test_nothing_is_painted_for_a_tap_or_a_typed_draft(site, war, monkeypatch):
    browser = await site.visit(war, await war.player("sparta"))
    monkeypatch.setattr(war.referee, "paint", None)
    replies = [await browser.tap("c0.0")]
    replies += [await browser.type(line) for line in ("/operate Corinth", "/undo", "/play")]
    assert [reply.status for reply in replies] == [200] * 4


async def test_what_is_public_is_made_once_for_every_page(site, war, monkeypatch):
    browsers = [await site.visit(war, caller) for caller in [war.spectator] * 3 + [war.gm]]
    await war.do("pass")
    made, system = [], type((await war.look()).system)
    for owner, name in (public, "game"), (system, "draw"):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a, n=name, f=real: made.append(n) or f(*a))
    pages = await asyncio.gather(*(browser.get("live") for browser in browsers))
    pictures = await asyncio.gather(*(b.get(pages[0].find(r"map/\d+")) for b in browsers))
    assert {reply.status for reply in [*pages, *pictures]} == {200}
    assert made == ["game", "draw"]


@pytest.mark.parametrize("scenario", ["corinthian-war", "300-spartans"])
async def test_a_page_that_catches_up_has_the_story_of_a_new_one(site, scenario, random):
    game = await site.start(scenario)
    browser, held = await site.visit(game, game.spectator), []
    for moves_missed in 1, 1, 2, 1, 25, 1:
        await game.play(random, most=moves_missed)
        news = await browser.get("story", after=held[-8:])
        # The post that they follow is named first.
        kept = held.index(news.posts[0]) if news.posts and news.posts[0] in held else 0
        held = held[:kept] + news.posts
        assert held == (await browser.get()).posts
    assert len(news.posts) < len(held) / 2

    story = (await browser.get("story")).words
    rolls = [roll.number for roll in await game.rolls() if not roll.secret]
    assert rolls
    assert all(f"#{number} " in story for number in rolls)


async def test_the_gm_overrules_a_roll_and_the_story_is_told_anew(site, war, random):
    await war.play(random, until=lambda sitting: sitting.table.rolls > 6)
    gm = await site.visit(war, war.gm)
    before = (await gm.get()).posts
    roll = next(r for r in reversed(await war.rolls()) if not r.lot and len(r.faces) == 1)
    faces = roll.faces[0] % 6 + 1
    preview = await gm.type(f"/gm roll {roll.number} faces: {faces} reason: a cocked die")
    await gm.post("press", control=preview.find(r"confirm:\d+"))
    story = await gm.get("story", after=before[-8:])
    assert not set(story.posts) & set(before)
    assert f"#{roll.number} {faces} (set by the GM)" in story.words
    assert "Reason: a cocked die" in story.words


async def test_each_post_has_its_position_and_the_verdict_comes_last(site, war, monkeypatch):
    await war.do("pass")
    await war.ask(war.gm, desk.end, "sparta", "dusk")
    browser, drawn = await site.visit(war, war.spectator), []
    system = type((await war.look()).system)
    real = system.draw
    monkeypatch.setattr(system, "draw", lambda s, view, *_: drawn.append(s.when(view)) or real(s))
    story = await browser.get("story")
    assert story.words.rindex("Victory for Sparta") > story.words.index("Reason: dusk")
    steps = (await war.steps())[0], (await war.steps())[-1]
    for step in steps:
        assert f"map/{step.number}?" in story.text
        assert (await browser.get(f"map/{step.number}")).headers["Content-Type"] == "image/jpeg"
    assert drawn == [step.moment for step in steps]


async def test_the_story_has_the_channels_notices_and_their_buttons_work(site, war):
    asker, asked = [await site.visit(war, await war.player(s)) for s in ("sparta", "alliance")]
    held = (await asked.get()).posts
    async with asked.events() as stream:
        before = await stream.next()
        await asker.type("/game draw")
        assert await stream.next() != before
    news = await asked.get("story", after=held[-8:])
    assert "sparta player asks to call the game a draw" in news.words
    await asked.post("press", control=news.find(r"agree:\d+"))
    assert await war.over()


async def test_the_secret_and_the_replay_come_only_with_the_verdict(site, war):
    browser, [secret] = await site.visit(war, war.spectator), (await war.table()).secrets
    assert "comes with the verdict" in (await browser.get("finale")).words
    assert secret.key not in (await browser.get()).text
    await war.do("pass")
    await war.ask(war.gm, desk.end, "sparta", "dusk")
    story = await browser.get("story")
    assert secret.key in story.words
    assert re.search(r"Record hash: `(\w+)`", war.story)[1] in story.words
    assert 'data-get="finale"' in story.text
    files = set(re.findall(r"files/\w+", (await browser.get("finale")).text))
    served = {(await browser.get(file)).data for file in files}
    [posted] = [post for post in war.posts if "How it went" in post.text]
    assert served == {picture.data for picture in posted.pictures}


async def test_a_post_that_cannot_be_told_spares_the_page(site, war, monkeypatch, expects_errors):
    await war.do("pass")
    monkeypatch.setattr(chronicle, "tell", None)
    browser = await site.visit(war, await war.player("alliance"))
    assert "could not be written" in (await browser.get()).words


async def test_a_lobby_can_be_joined_and_started_from_its_page(site):
    game = Party(site.hall, 5)
    await game.ask(game.gm, lobby.open_game, game.referee.library.find("300-spartans"))
    browser = await site.visit(game, game.gm)
    page = await browser.get()
    assert "has not started" in page.words
    assert (await browser.get(page.find(r"map/\d+"))).status == 200
    for line in "/game join greeks", "game join persians computer: strategist", "/game start":
        page = await browser.type(line)
    assert page.find("tap:")


async def test_a_standing_order_is_changed_from_the_page(site, war):
    browser = await site.visit(war, await war.player("alliance"))
    [line, *_] = await lines_for(browser, "/orders ")
    *_, choice, _withdraw = await lines_for(browser, f"{line} choice: ")
    assert "Noted" in (await browser.type(choice)).words
    assert list((await war.table()).chair("alliance").orders.values()) == [choice.split()[-1]]


async def test_suggestions_lead_through_a_whole_line(site, war):
    gm, player = await site.visit(war, war.gm), await site.visit(war, await war.player("sparta"))
    assert await lines_for(gm, "/gm se") == ["/gm set ", "/gm seat "]
    assert (await lines_for(gm, "/gm set treas"))[0] == "/gm set field: treasury target: "
    assert "/gm set field: treasury target: Sparta value: " in await lines_for(
        gm, "gm set treasury "
    )
    assert await lines_for(gm, "/gm appoint sparta p") == ["/gm appoint member: sparta player"]
    assert await lines_for(gm, "/map text: y") == ["/map text: yes"]
    assert await lines_for(gm, "/map place: Argos ") == [
        "/map place: Argos at: ",
        "/map place: Argos text: ",
    ]
    assert "/me forget " not in await lines_for(gm, "/me")
    assert "objective argos" in await lines_for(player, "obj arg")
    assert "/status " in await lines_for(gm, "stat")
    assert "/inspect subject: Argos" in await lines_for(gm, "/inspect")


async def test_only_commands_that_he_could_use_are_suggested(site, war):
    gm, player = await site.visit(war, war.gm), await site.visit(war, await war.player("sparta"))
    assert {"/operate ", "/help "} <= set(await lines_for(player, "/"))
    assert await lines_for(player, "/gm") == await lines_for(gm, "/oper") == []
    assert "/card " not in await lines_for(player, "/c")


@pytest.mark.parametrize("scenario", SCENARIOS)
async def test_whatever_can_be_tapped_or_inspected_has_its_rules(site, scenario):
    game = await site.start(scenario)
    sitting = await game.look()
    system, view = sitting.system, sitting.view()
    areas = public.board(sitting, ()).areas
    assert {area.place for area in areas} == set(system.places)
    names = {area.name for area in areas} | {name for _, name in system.subjects(view)}
    topics = [system.topics(view, name) for name in names]
    assert all(0 < len(some) <= 5 for some in topics)
    assert {topic for some in topics for topic in some} <= {
        title for title, _ in await rulebook.topics(game.referee, game.gm)
    }


async def test_an_inspection_leads_to_its_rules_and_its_leaders(site, war):
    browser = await site.visit(war, war.spectator)
    answer = await browser.get("inspect", subject="Sparta")
    assert "Pausanias" in await position.named_in(war.referee, war.gm, answer.words)
    rules = await browser.post("press", control=answer.find("rules:Zones of influence"))
    assert 'data-line="/rules PW-ZOI-1"' in rules.text
    assert "Did you mean Sparta?" in (await browser.get("inspect", subject="Sprata")).words
