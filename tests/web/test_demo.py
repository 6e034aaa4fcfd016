import aiohttp
import pytest

from bot.web.demo import begin, served
from scenarios.decoding import MAX_BYTES
from tests.support.hall import SCENARIOS, UNDRAWN, choose
from tests.support.site import Browser, demo

HAND = r"hand/\w{16}"


def upload(data):
    form = aiohttp.FormData({"scenario": "thebes-2p"})
    form.add_field("file", data, filename="mine.toml")
    return form


@pytest.mark.parametrize("scenario", SCENARIOS)
async def test_it_opens_ready_to_play(tmp_path, scenario):
    async with demo(tmp_path, scenario, library=UNDRAWN) as site, Browser(site.url) as browser:
        page = await browser.get("/")
        assert page.url == site.url
        assert page.find("tap:")


async def test_it_answers_only_its_own_host_and_origin(tmp_path):
    async with demo(tmp_path, "thebes-2p", library=UNDRAWN) as site, Browser(site.url) as browser:
        for host, status in ("localhost", 200), ("elsewhere.test", 421):
            headers = {"Host": f"{host}:{browser.home.port}"}
            assert (await browser.request("GET", "", headers=headers)).status == status
        headers = {"Origin": "http://elsewhere.test"}
        assert (await browser.request("POST", "delete", headers=headers)).status == 403


async def test_a_game_is_chosen_kept_continued_and_deleted(database):
    async with served(database, UNDRAWN) as site, Browser(site.origin) as browser:
        assert (await browser.get("/")).url.endswith("/games")
        page = await browser.post("/games", scenario="corinthian-war", side="Alliance")
        assert page.url == site.url(1)
        await browser.post("/play/1/command", line="/operate Sparta")
    async with served(database, UNDRAWN) as site, Browser(site.url(1)) as browser:
        assert "/play/1/" in (await browser.get("/games")).text
        assert "🎯 Sparta" in (await browser.get("/")).words
        assert "/play/1/" not in (await browser.post("delete")).text
        assert (await browser.get()).status == 404


async def test_the_general_can_be_the_opponent(database):
    async with served(database, UNDRAWN) as site, Browser(site.origin) as browser:
        assert 'value="general"' in (await browser.get("/games")).text
        await browser.post("/games", scenario="corinthian-war", opponent="general")
        assert "the computer (general)" in (await browser.get("/games")).words


async def test_a_scenario_file_is_played_or_refused_with_the_cause(database):
    text = UNDRAWN.find("corinthian-war").replace("The Corinthian War", "La guerre corinthienne é")
    async with served(database, UNDRAWN) as site, Browser(site.origin) as browser:
        for form, cause in [
            (upload(b"title = "), "ine 1"),
            (upload(b"%PDF"), "a PDF"),
            (upload(b"#" * 2 * MAX_BYTES), "at most 256"),
            ({"scenario": "troy"}, "no scenario called"),
            ({"scenario": "thebes-2p", "side": "persia"}, "no side called"),
        ]:
            reply = await browser.request("POST", "/games", data=form)
            assert (reply.status, cause in reply.words) == (400, True), reply.words
        page = await browser.request("POST", "/games", data=upload(text.encode("cp1252", "ignore")))
        assert page.url == site.url(1)
        assert "corinthienne é" in page.words
        assert "Windows-1252" in page.words


async def test_a_seed_repeats_a_game_however_many_are_kept(database):
    async with served(database, UNDRAWN, seed=5) as site:
        referee, text = site.service.referee, UNDRAWN.find("300-spartans")
        first, second = [await referee.look(await begin(referee, text, None)) for _ in range(2)]
    assert first.head.state == second.head.state


async def test_a_friend_sees_a_hand_only_once_he_has_said_that_he_is_there(tmp_path, random):
    async with (
        demo(tmp_path, "300-spartans", friend=True, library=UNDRAWN) as site,
        Browser(site.url) as browser,
    ):
        hands = []
        for seat in "greeks", "persians", "greeks":
            covered = [await browser.get(), await browser.type("/hand")]
            assert not any(reply.find(f"{HAND}|tap:") for reply in covered)
            assert [(await browser.get(hand)).status for hand in hands] == [404] * len(hands)
            page = await browser.post("handover")
            hands.append(page.find(HAND))
            sitting = await site.service.referee.look(site.game)
            for line in sitting.system.hand(sitting.view(seat)).splitlines()[1:2]:
                assert line.split("**")[1] in page.words
            while sitting.table.turn.seat == seat:
                page = await browser.type(choose(sitting, random))
                sitting = await site.service.referee.look(site.game)
            assert not page.find(f"{HAND}|tap:")


async def test_nothing_is_drawn_for_a_channel_that_is_not_there(tmp_path, monkeypatch):
    async with demo(tmp_path, "corinthian-war", library=UNDRAWN) as site, Browser(site.url) as page:
        painted = []

        async def paint(*drawing, **_):
            painted.append(drawing)

        monkeypatch.setattr(site.service.referee, "paint", paint)
        assert "Played" in (await page.type("pass")).words
        table = (await site.service.referee.look(site.game)).table
        await site.service.settled(table.id, table.channel)
        assert not painted


async def test_a_request_passes_the_screen_to_whoever_must_answer(tmp_path):
    game = demo(tmp_path, "first-blood", friend=True, library=UNDRAWN)
    async with game as site, Browser(site.url) as browser:
        assert "First tap Play as" in (await browser.type("/game draw")).words
        await browser.post("handover")
        assert "Pass the screen to Locrians" in (await browser.type("/game draw")).words
        asked = await browser.post("handover")
        assert "Player 1 asks to call the game a draw" in asked.words
        page = await browser.post("press", control=asked.find(r"decline:\d+"))
        assert "Pass the screen to Phocians" in page.words


async def test_help_names_no_command_that_a_page_refuses(tmp_path):
    async with demo(tmp_path, "first-blood", library=UNDRAWN) as site, Browser(site.url) as browser:
        words = (await browser.type("/help")).words
        assert "/sandbox" in words
        assert not [name for name in ("/games", "/game new", "/me set") if name in words]


async def test_a_screen_between_two_players_says_how_to_go_on(tmp_path):
    async with (
        demo(tmp_path, "thebes-2p", friend=True, library=UNDRAWN) as site,
        Browser(site.url) as browser,
    ):
        assert "between two players" in (await browser.type("/hint")).words
        assert "between two players" in (await browser.post("press", control="play")).words
        assert "beyond this game" in (await browser.type("/games")).words


@pytest.mark.parametrize("then", ["/game settings setting:balance value:fair", "pass"])
async def test_a_lopsided_scenario_says_so_until_he_mends_it_or_moves(tmp_path, then):
    async with (
        demo(tmp_path, "thebes-3p", "athens", library=UNDRAWN) as site,
        Browser(site.url) as browser,
    ):
        page = await browser.get("live")
        assert "next to no chance" in page.words
        assert "<code>/game settings setting:balance value:fair</code>" in page.text
        await browser.type(then)
        assert "next to no chance" not in (await browser.get("live")).words
