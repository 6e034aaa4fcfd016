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
