"""Nobody comes to know the hand of a side that he plays against."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from bot.store.records import Origin
from bot.table.club import forgetting
from bot.table.gm import confirmations, desk, rewind
from bot.table.play import standing_orders
from rules.core import Refusal
from tests.support.hall import opened


class Battle:
    """Thermopylae, with the Greeks played by someone who manages the server."""

    @classmethod
    async def begin(cls, hall):
        self = cls()
        self.game = await hall.start("300-spartans")
        self.greek = replace(await self.game.player("greeks"), manages_server=True)
        self.persian = await self.game.player("persians")
        return self

    async def seat(self, side, person):
        """Hand a side over, and say whether the hands were dealt anew."""
        before = await self.deals()
        player = (person.user, person.name) if person else None
        await self.tap(desk.seat, side, player, None if person else "random", "", True)
        return await self.deals() > before

    async def tap(self, work, *args):
        answer = await self.game.ask(self.greek, work, *args)
        if answer.buttons:
            await self.game.press(self.greek, answer, answer.buttons[0].label)
        return answer.text

    async def deals(self):
        return sum(step.origin == Origin.REDEAL for step in await self.game.steps())

    async def hand(self, side="persians"):
        return (await self.game.look()).state.hands[side]

    async def as_the_first_release_kept_it(self):
        async with self.game.referee.sitting(self.greek) as sitting:
            for member in sitting.table.members:
                member.held = None


@pytest.fixture
async def battle(hall):
    battle = await Battle.begin(hall)
    await battle.game.ask(battle.game.gm, desk.pause, "")
    return battle


async def test_a_substitute_keeps_the_hand_and_so_does_a_player_who_comes_back(battle):
    hand = await battle.hand()
    for person in battle.game.spectator, None, battle.persian:
        assert not await battle.seat("persians", person)
    assert await battle.hand() == hand


@pytest.mark.parametrize("first_release", [False, True])
@pytest.mark.parametrize("emptied", [[], ["greeks"], ["persians"], ["greeks", "persians"]])
async def test_the_other_side_comes_with_a_new_hand_by_any_road(battle, emptied, first_release):
    hand = await battle.hand()
    for side in emptied:
        await battle.seat(side, None)
    if first_release:
        await battle.as_the_first_release_kept_it()
    assert await battle.seat("persians", battle.greek)
    assert len(await battle.hand()) == len(hand)
    assert await battle.hand() != hand


@pytest.mark.parametrize("first_release", [False, True])
async def test_being_forgotten_is_no_way_round(battle, first_release):
    await battle.tap(forgetting.ask_to_forget)
    if first_release:
        await battle.as_the_first_release_kept_it()
    assert await battle.seat("persians", battle.greek)


async def test_a_substitute_for_someone_forgotten_keeps_the_hand(battle):
    await battle.game.ask(battle.persian, forgetting.forget)
    assert not await battle.seat("persians", battle.game.spectator)


async def test_a_hand_that_he_has_seen_is_not_given_back(battle):
    await battle.seat("persians", battle.greek)
    assert await battle.seat("persians", battle.persian)


async def test_a_gm_cannot_look_at_one_side_and_then_play_the_other(battle):
    assert not await battle.seat("persians", battle.game.gm)
    assert not await battle.seat("persians", battle.persian)
    seen = await battle.hand()
    assert await battle.seat("greeks", battle.game.gm)
    assert await battle.hand() != seen


async def test_no_rewind_brings_back_a_hand_from_before_the_swap(battle):
    hand, step = await battle.hand(), (await battle.game.table()).head
    await battle.seat("persians", battle.greek)
    seen, swapped = await battle.hand(), (await battle.game.table()).head
    assert "dealt anew" in await battle.tap(rewind.preview, str(step), "")
    assert await battle.hand() != hand
    await battle.seat("persians", battle.persian)
    await battle.tap(rewind.preview, str(swapped), "")
    assert await battle.hand() != seen


async def test_ending_exporting_and_rewinding_shows_only_hands_that_are_gone(battle):
    hand, step = await battle.hand(), (await battle.game.table()).head
    await battle.tap(confirmations.ask_to_end, None, "")
    assert (await battle.game.export())["secrets"][0]["secret"]
    await battle.tap(rewind.preview, str(step), "")
    assert await battle.hand() != hand


@pytest.mark.parametrize("plays", [True, False])
async def test_a_gm_who_plays_cannot_have_a_card_shown_and_then_put_back(hall, plays):
    battle = await Battle.begin(hall)
    game = battle.game
    while (sitting := await game.look()).table.turn.seat != "persians":
        await game.do(sitting.game.default_action(sitting.state))
    if not plays:
        battle.greek = game.gm
    hand = await battle.hand()
    await battle.tap(confirmations.ask_to_act, None, "")
    warned = "dealt anew" in await battle.tap(rewind.preview, str(sitting.table.head), "")
    assert warned == (await battle.hand() != hand) == plays


async def test_orders_stay_with_the_player_who_gave_them(hall):
    game = await hall.start("corinthian-war")
    sparta, other = await game.player("sparta"), game.spectator
    await game.ask(sparta, standing_orders.give, "intercept", "always", "Corinth", None)
    given = (await game.table()).chair("sparta").orders
    assert given
    for person, expected in (sparta, given), (other, {}), (sparta, given):
        await game.ask(game.gm, desk.seat, "sparta", (person.user, person.name), None, "")
        assert (await game.table()).chair("sparta").orders == expected
    assert (await game.table()).overrides == 2


async def test_a_new_holder_finds_no_draft_and_no_receipts(hall, random):
    game = await hall.start("300-spartans")
    while not (deeds := [s for s in await game.steps() if s.origin == Origin.ORDERS]):
        await game.play(random, most=3, skilled=True)
    seat = deeds[0].seat
    receipt = f"Step {[deed for deed in deeds if deed.seat == seat][-1].number},"
    assert receipt in (await game.ask(await game.player(seat), standing_orders.show)).text
    async with hall.referee.sitting(game.gm) as sitting:
        sitting.table.chair(seat).draft = [["card rally"]]
    await game.ask(game.gm, desk.seat, seat, (game.spectator.user, "Simonides"), None, "")
    assert (await game.table()).chair(seat).draft == []
    assert receipt not in (await game.ask(game.spectator, standing_orders.show)).text


async def shuffle_the_seats(database, seed):
    """A hand is known by the deal that it came from, and by whoever held its side meanwhile."""
    random = Random(seed)
    async with opened(database, seed=seed) as hall:
        battle = await Battle.begin(hall)
        game, sides = battle.game, ["greeks", "persians"]
        await game.ask(game.gm, desk.pause, "")
        people, seen = [battle.greek, battle.persian, game.spectator], set()
        for _ in range(25):
            sitting = await game.look()
            steps, table = await game.steps(), sitting.table
            deal = sitting.head.step
            while deal.parent and deal.origin != Origin.REDEAL:
                deal = steps[deal.parent - 1]
            holds = {(chair.user, chair.seat) for chair in table.chairs if chair.user}
            seen |= {(user, side, deal.number) for user, side in holds}
            for user, _ in holds:
                known = {side for side in sides if (user, side, deal.number) in seen}
                assert known == {chair.seat for chair in table.chairs_of(user)}
            with suppress(Refusal):
                match random.choice(["seat", "seat", "seat", "rewind", "forget"]):
                    case "seat":
                        await battle.seat(random.choice(sides), random.choice([*people, None]))
                    case "rewind":
                        await battle.tap(rewind.preview, str(random.randint(2, table.head)), "")
                    case _:
                        await game.ask(random.choice(people), forgetting.forget)
        return await battle.deals()


@pytest.mark.parametrize("seed", range(6))
def test_no_mix_of_seats_rewinds_and_forgetting_shows_a_rivals_hand(database, seed):
    assert asyncio.run(shuffle_the_seats(database, seed))
