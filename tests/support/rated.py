"""Rated games in a `Hall`, and commands given there as people type them."""

from dataclasses import replace

from bot.table.commands import catalogue
from bot.table.core.sitting import Caller
from tests.support.hall import Party

ANN, BOB, CAT, DAN = (
    Caller(user, name, 1, 1, pins=True)
    for user, name in enumerate(["Ann", "Bob", "Cat", "Dan"], 101)
)


class Corner(Party):
    """A channel in which the same few people play, whatever their sides."""

    async def player(self, seat):
        user = (await self.table()).chair(seat).user
        return next(person for person in (ANN, BOB, CAT, DAN) if person.user == user)

    async def ask(self, caller, work, *args, **kwargs):
        answer = await work(self.referee, replace(caller, channel=self.channel), *args, **kwargs)
        await self.hall.service.leagues_settled()
        for table in await self.referee.store.games.on_server(1):
            await self.hall.service.settled(table.id, table.channel)
        if table := await self.referee.store.games.in_channel(self.channel):
            await self.hall.service.settled(table.id, self.channel)
        return answer

    async def say(self, caller, name, /, **options):
        """A person is given as a caller."""
        given = {
            key: (value.user, value.name) if key != "channel" and type(value) is Caller else value
            for key, value in options.items()
        }
        return await self.ask(caller, catalogue.find(self.referee.library, name).run, given)

    async def sure(self, caller, name, /, **options):
        """The same, with the tap that it may ask for."""
        answer = await self.say(caller, name, **options)
        risky = [button.label for button in answer.buttons if button.style == "danger"]
        return await self.press(caller, answer, risky[0]) if risky else answer

    def last(self, label):
        return next(p for p in reversed(self.posts) if label in [b.label for b in p.buttons])

    async def tap(self, caller, label):
        return await self.press(caller, self.last(label), label)

    async def begin(self, *players, scenario="300-spartans", gm=None, rated=True, **settings):
        """The first player opens it, unless a GM does. Sides are taken in order."""
        opener = gm or players[0]
        await self.say(opener, "game new", scenario=scenario, rated=rated)
        for setting, value in settings.items():
            await self.say(opener, "game settings", setting=setting, value=value)
        for player, chair in zip(players, (await self.table()).chairs, strict=True):
            await self.say(player, "game join", side=chair.seat)
        for player in players[:-1] if rated else players[:1]:
            await self.say(player, "game start")
        return self

    async def wait(self, seconds):
        """Let time pass with the bot awake, attending to what falls due each hour."""
        for _ in range(int(seconds) // 3600):
            self.hall.stay_up(3600)
            await self.ask(self.gm, lambda *_: self.hall.service.tick())
        self.hall.stay_up(seconds % 3600)

    async def scores(self):
        game = (await self.table()).id
        scores = (await self.referee.store.results.of_games([game])).get(game, [])
        return {score.name: score.outcome for score in scores}
