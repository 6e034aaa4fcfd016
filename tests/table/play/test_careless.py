"""Whole games as a careless person plays them: nothing is played that he did not mean."""

import re
from collections import Counter
from fractions import Fraction
from functools import partial
from random import Random

import pytest

from bot.store.records import Origin
from bot.table.core.dice import TableDice
from bot.table.messages import Select
from bot.table.play import moves, taps
from bot.table.play.drafts import Draft
from bot.table.play.panel import menu_for
from bot.table.watching import position
from rules.core import Action, Refusal
from tests.support.hall import SCENARIOS, choose


class Careless:
    """Each way of acting returns a test of the actions that it may add to the draft and play."""

    def __init__(self, game, random, monkeypatch):
        self.game, self.random, self.seen = game, random, Counter()
        self.panels, self.committed, self.thrown = [], [], []
        commit, roll = moves.commit, TableDice.roll

        def noting_commit(sitting, chair, actions, origin):
            self.committed += [list(actions)] if origin == Origin.PLAYER else []
            commit(sitting, chair, actions, origin)

        def noting_roll(dice, throw):
            outcomes = [throw.read((f,)) for f in range(1, 7)] if throw.kind in CHECKS else []
            self.thrown.append((throw, outcomes))
            return roll(dice, throw)

        monkeypatch.setattr(moves, "commit", noting_commit)
        monkeypatch.setattr(TableDice, "roll", noting_roll)

    async def act(self, skilled):
        self.sitting = sitting = await self.game.look()
        self.seat = sitting.table.turn.seat
        self.caller = await self.game.player(self.seat)
        self.draft = Draft(sitting, self.seat, sitting.table.chair(self.seat).draft)
        self.committed, self.thrown, self.shown = [], [], ""
        ways = [self.tap] * 5 + [self.type] * 2 + [self.use_shortcut] * 3 + [self.undo, self.look]
        way = self.press_on if skilled else self.random.choice(ways)
        try:
            meant = await way()
        except Refusal:
            self.seen["refusal"] += 1
            assert (await self.game.table()) == sitting.table
            return
        if self.committed:
            await self.check_played(meant)
        elif way != self.undo:
            await self.check_unplayed()

    async def ask(self, work, *args):
        answer = await self.game.ask(self.caller, work, *args)
        if answer.rows and not answer.reopens:
            self.panels = [*self.panels[-3:], answer]
        return answer

    def garbled(self, suggestion):
        """A value or its label, in any case; now and then with a slip of the thumb."""
        text = self.random.choice([*suggestion, suggestion.value.upper(), suggestion.label[:100]])
        if self.random.random() < 0.15:
            at = self.random.randrange(len(suggestion.value))
            return f"{suggestion.value[:at]}qz{suggestion.value[at:]}"
        return text

    async def tap(self):
        stale = self.panels and self.random.random() < 0.15
        panel = self.random.choice(self.panels) if stale else await self.ask(taps.open_panel)
        controls = [(button.control, [], button.label) for button in panel.buttons]
        controls += [each for each in controls if each[2] == "Confirm"] * 2
        for select in (row for row in panel.rows if isinstance(row, Select)):
            option = self.random.choice(select.options)
            others = self.random.sample(select.options, self.random.randrange(min(select.most, 3)))
            values = list(dict.fromkeys(each.value for each in (option, *others)))
            controls += [(select.control, values, option.label)] * 2
        control, values, label = self.random.choice(controls)
        answer = await self.ask(taps.tap, control.removeprefix("tap:"), values)
        if "out of date" in answer.text:
            raise Refusal
        if label == "Confirm":
            self.shown = panel.text
            return lambda added: not added
        if values and values[0].startswith("a"):
            return lambda added: len(added) <= 1
        menu = menu_for(self.sitting, self.draft)
        choices = [*menu.buttons, *(entry for picker in menu.pickers for entry in picker.entries)]
        label = re.sub(r"^\d+\. ", "", label)
        quick = [c.actions for c in choices if c.label == label and getattr(c, "commits", False)]
        return lambda added: tuple(added) in quick

    async def type(self):
        """An action that fits the end of the draft, or one that fitted earlier in it."""
        cut = self.random.choice([None, self.random.randint(0, len(self.draft.actions))])
        draft = Draft(self.sitting, self.seat, [self.draft.actions[:cut]])
        offers = list(moves.next_actions(self.sitting, draft, ""))
        if not offers:
            await self.ask(moves.do, "confirm")
            return lambda added: not added
        offer = self.random.choice(offers)
        await self.ask(moves.do, self.garbled(offer))
        return lambda added: added in ([], [offer.value])

    async def use_shortcut(self):
        shortcut = self.random.choice([s for s in self.sitting.system.shortcuts for _ in s.name])
        if shortcut.name == "pass" and self.random.random() < 0.7:
            return await self.look()
        typed, meant = {}, {}
        for option in shortcut.options:
            offers = await self.game.suggestions(self.caller, shortcut.name, option.name, **meant)
            rarely = option.name in ("incite", "attack", "gather")
            if offers and (option.required or self.random.random() < (0.15 if rarely else 0.6)):
                offer = self.random.choice(offers[:6])
                typed[option.name], meant[option.name] = self.garbled(offer), offer.value
        await self.ask(moves.shortcut, shortcut.name, typed)
        return partial(getattr(self, f"means_{shortcut.name}"), meant)

    def means_operate(self, meant, added):
        [played] = self.committed
        aim = self.sitting.system.places.find(meant["objective"])
        verbs = [Action.of(text).verb for text in played]
        fetched = verbs.index("gather") if "gather" in verbs else None
        return (
            meant.get("confirm") == "yes"
            and all(t.split()[1] == aim for t in played if t.startswith(("objective", "attack")))
            and all(
                t.split()[1] == meant.get("leader", t.split()[1])
                for t in played
                if t.startswith("leader")
            )
            and meant.get("incite") in (None, "yes" if "incite" in verbs else "no")
            and (
                "gather" in meant or meant.get("troops") != "none" or "take" not in verbs[:fetched]
            )
            and not {"summon", "pass", "proceed"} & {text.split()[0] for text in added}
        )

    def means_pass(self, meant, added):
        return self.committed[0][0] in ("pass", "decline") and len(self.draft.actions) <= 1

    def means_card(self, meant, added):
        return False

    def means_move(self, meant, added):
        return added in ([], ["hold"]) or [text.split(" ", 1)[1] for text in added] == [meant["to"]]

    def means_attack(self, meant, added):
        deeds = [text.split()[1:] for text in added if not text.startswith(("done", "hold"))]
        return not deeds or (
            deeds == [[meant["unit"], meant.get("target", deeds[0][-1])]]
            and meant["unit"] != "none"
        )

    async def undo(self):
        await self.ask(moves.undo)

    async def look(self):
        await self.ask(position.odds, "")
        await self.ask(position.status)
        raise Refusal  # Looking must change nothing either.

    async def press_on(self):
        """Start again and play well, so that the game gets somewhere."""
        while (await self.game.table()).chair(self.seat).draft:
            await self.ask(moves.undo)
        self.draft = Draft(self.sitting, self.seat)
        line = choose(self.sitting, self.random, skilled=True)
        await self.ask(moves.do, line)
        return lambda added: set(added) <= set(line.split("; "))

    async def check_played(self, meant):
        [played], drafted = self.committed, self.draft.actions
        assert played[: len(drafted)] == drafted
        # An action that is the only legal one is nobody's choice.
        replay, added = Draft(self.sitting, self.seat), []
        for index, text in enumerate(played):
            added += [text] if index >= len(drafted) and not replay.decision.forced else []
            replay = Draft(self.sitting, self.seat, [played[: index + 1]])
        assert meant(added), (drafted, added)
        steps = (await self.game.steps())[self.sitting.table.head :]
        logged = [s.action for s in steps if s.origin == Origin.PLAYER and s.seat == self.seat]
        assert Counter(logged) <= Counter(played)
        self.seen["commit"] += 1
        if self.shown:
            self.check_odds(Action.of(played[-1]))

    async def check_unplayed(self):
        """The position stands, and a draft that has given way can be brought back."""
        table, old = await self.game.table(), self.draft.actions
        assert table.head == self.sitting.table.head
        chair = table.chair(self.seat)
        new = [text for tap in chair.draft for text in tap]
        if len(chair.replaced) > len(self.sitting.table.chair(self.seat).replaced):
            self.seen["replaced"] += 1
            assert [text for tap in chair.replaced[-1][1] for text in tap] == old
        elif new[: len(old)] != old and len(chair.replaced) < 20:
            was = self.sitting.table.chair(self.seat)
            assert chair.draft == was.draft[:-1] or chair.draft == was.replaced[-1][1]

    def check_odds(self, last):
        """What the panel showed above Confirm is what was thrown."""
        shown = self.shown.partition("📝")[2] or self.shown
        for throw, outcomes in self.thrown:
            if last.verb in ("attack", "fire") and throw.subject == "-".join(last.args):
                assert int(re.search(r"(\d+) (dice|die)", shown)[1]) == throw.count, shown
                self.seen["odds"] += 1
                return
            if outcomes and "lesser threat" not in shown and "On to " not in shown:
                success, words = CHECKS[throw.kind]
                chance = Fraction(outcomes.count(success), len(outcomes))
                if last.verb in ("march", "incite"):
                    assert re.search(words.format(round(100 * chance)), shown), shown
                    self.seen["odds"] += 1
                return


PACES = ["live", "correspondence"]
CHECKS = {"interception": ("intercepted", "caught {}%"), "incitement": ("revolts", r"\*\*{}%")}


@pytest.mark.parametrize(("scenario", "pace"), list(zip(SCENARIOS, PACES * 2, strict=True)))
async def test_nothing_is_played_lost_or_misquoted(hall, monkeypatch, scenario, pace):
    random = Random(f"{scenario} {pace}")
    missing = {"commit", "refusal", "replaced"}
    # A war can be lost in a few moves, before every kind of slip has been made.
    for channel in 1, 2, 3:
        game = await hall.start(scenario, channel, pace)
        with monkeypatch.context() as patching:
            careless = Careless(game, random, patching)
            for count in range(3000):
                if await game.over():
                    break
                await careless.act(skilled=count > 400 or count % 25 == 24)
        assert await game.over()
        if not (missing := missing - careless.seen.keys()):
            break
    assert not missing
