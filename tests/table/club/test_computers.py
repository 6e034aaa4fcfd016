"""Choosing a computer player in the lobby."""

from bot.table.club import lobby
from tests.support.hall import Party


async def test_the_general_is_one_tap_beyond_the_strategist(hall):
    game = Party(hall, 1)
    await game.ask(game.gm, lobby.open_game, hall.referee.library.find("corinthian-war"))
    seated = await game.ask(game.gm, lobby.join, "sparta", "strategist")
    seated = await game.press(game.gm, seated, "Stronger: seat the general")
    assert (seated.text, seated.buttons) == ("The computer (general) plays **Sparta**.", [])
    await game.ask(game.gm, lobby.join, "alliance")
    await game.ask(game.gm, lobby.start)
    assert (await game.table()).chair("sparta").computer == "general"


async def test_the_lobby_says_that_the_sheet_is_lopsided_and_offers_the_house_rule(hall):
    game = Party(hall, 1)
    await game.ask(game.gm, lobby.open_game, hall.referee.library.find("thebes-3p"))
    sitting = await game.look()
    message = lobby.lobby_message(sitting)
    assert "Ways to win: **sheet**" in message.text
    assert "Sparta and Athens have next to no chance" in message.text
    assert [option.value for option in message.rows[2].options] == ["sheet", "fair"]
    assert "Thebes if Spartan Bellicosity is 3 or less" in sitting.system.briefing()
    assert "Thebes if Spartan Bellicosity is 3 or less" in message.text
    assert "With “fair” you do not need “gains”" in message.text
    assert len(message.text) < 1800  # The players' names are yet to come.
