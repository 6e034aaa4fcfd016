"""How many taps a turn takes: `python -m tests.benchmarks.taps [games]`.

People in every seat play the strategist's moves, to the letter, by the panel's own buttons and
selects. Each of those is one tap, and so are Play, Confirm, a folder and another page.
"""

import asyncio
import sys
from collections import Counter
from itertools import groupby
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory

from bot.table.commands import controls
from bot.table.messages import Select
from bot.table.play import panel, taps
from bot.table.play.drafts import Draft
from rules.core import Action, Refusal
from tests.support.hall import SCENARIOS, opened


class Thumb:
    """Enters plans by the fewest taps, and counts them for each turn."""

    def __init__(self, game):
        self.game, self.turns = game, Counter()
        self.screen = self.holder = self.turn = None

    async def enter(self, plan):
        """Play `plan(sitting, draft)`, which gives the actions that are to follow a draft."""
        sitting = await self.game.look()
        seat, segment = sitting.table.turn.seat, sitting.head.step.segment_after
        segment = sitting.head.step.number if sitting.head.step.closes else segment
        self.caller = await self.game.player(seat)
        self.turn = None if sitting.game.interrupts(sitting.state) else (segment, seat)
        if self.holder != (segment, seat):
            await self.press("play")
        self.holder, wanted = (segment, seat), []
        while not self.screen.reopens:
            sitting = await self.game.look()
            draft = Draft(sitting, seat, sitting.table.chair(seat).draft)
            if draft.decision is None or "Nothing has been played" in self.screen.text:
                await self.pick(["confirm"])
                continue
            if not begins(wanted, draft.actions) or len(wanted) == len(draft.actions):
                wanted = [*draft.actions, *plan(sitting, draft)]
            await self.pick(best_tokens(sitting, seat, draft, wanted))
        self.screen = await self.game.ask(self.caller, taps.after_move)

    async def press(self, control, values=()):
        self.turns[self.turn] += 1
        self.screen = await self.game.ask(self.caller, controls.press, control, values)
        assert "❌" not in self.screen.text, self.screen.text

    async def pick(self, tokens):
        """Find them on the screen, opening a folder and turning pages if need be."""
        for button in self.screen.buttons:
            if button.control.endswith(f":{tokens[0]}"):
                return await self.press(button.control)
        row, *within = tokens[0][1:].split(".")
        folder = f"f{row}.{within[0]}"
        shown = {
            option.value.partition("@")[0]: (select.control, option.value)
            for select in self.screen.rows
            if isinstance(select, Select)
            for option in select.options
        }
        if tokens[0] in shown:
            return await self.press(shown[tokens[0]][0], [shown[token][1] for token in tokens])
        way = next(t for start in (f"{folder}.", f"m{row}.") for t in shown if t.startswith(start))
        await self.press(shown[way][0], [shown[way][1]])
        return await self.pick(tokens)

    @property
    def counts(self):
        return [count for turn, count in self.turns.items() if turn]


def begins(wanted, actions):
    """Orders, troops taken in one place and interceptions mean the same in any sequence."""

    def meaning(texts):
        runs = groupby(texts, lambda text: text.split()[0])
        loose = ("order", "take", "intercept")
        return [sorted(run) if verb in loose else list(run) for verb, run in runs]

    return meaning(wanted[: len(actions)]) == meaning(actions)


def best_tokens(sitting, seat, draft, wanted):
    """The tap that goes farthest along a plan, or else one that at least begins as it does."""
    menu, left = panel.menu_for(sitting, draft), wanted[len(draft.actions) :]
    offered = panel.by_token(menu)
    starts = [[token] for token, (choice, _) in offered.items() if choice.actions[0] == left[0]]
    reach = {}
    for tokens in (*starts, *(together(offered, picker, left) for picker in menu.pickers)):
        trial = Draft(sitting, seat, draft.taps)
        try:
            commits = taps.choose(menu, trial, tokens)
        except Refusal:
            continue
        if begins(wanted, trial.actions):
            reach[tuple(tokens)] = len(trial.actions), commits, -tokens[0].count(".")
    return max(reach, key=reach.get, default=None) or starts[0]


def together(offered, picker, left):
    """The picks in one list that a plan calls for."""
    wanted, picks = parties(left), []
    listed = [(token, choice) for token, (choice, p) in offered.items() if p is picker]
    for token, choice in sorted(listed, key=lambda item: -len(item[1].actions)):
        own = parties(choice.actions)
        own = {party for party in own if party[0]} or own  # less the escort that it would need
        if own and own <= wanted:
            wanted -= own
            picks.append(token)
    return picks if picker.most > 1 else []


def parties(actions):
    """Each thing picked, with the depot at which it is."""
    found, depot = set(), None
    for action in map(Action.of, actions):
        depot = action.args[0] if action.verb == "gather" else depot
        found |= {(depot, action)} if action.verb in ("take", "order", "intercept") else set()
    return found


def strategist(random):
    """All that the strategist would do before the next die."""

    def plan(sitting, draft):
        game, seat, actions = sitting.game, draft.decision.seat, []
        state = game.copy(sitting.state)
        for text in draft.actions:
            game.rehearse(state, Action.of(text))
        while True:
            for action in game.strategise(game.view(state, seat), random):
                if action not in game.decision(state).actions:
                    break
                actions.append(str(action))
                if not game.rehearse(state, action):
                    return actions

    return plan


def typed(line):
    return lambda sitting, draft: line.split("; ")[len(draft.actions) :]


async def whole_game(hall, scenario, channel=1):
    """The taps of each turn."""
    thumb = Thumb(await hall.start(scenario, channel))
    plan = strategist(Random(f"{scenario} {channel}"))
    while not await thumb.game.over():
        await thumb.enter(plan)
    return thumb.counts


async def battle_turn(hall):
    """Three units ordered, two moved and two attacks, taking any advance that is won."""
    thumb = Thumb(await hall.start("300-spartans"))
    await thumb.enter(typed(BATTLE_TURN))
    attacks = 1

    def next_blow(sitting, draft):
        nonlocal attacks
        trial, actions = Draft(sitting, draft.decision.seat), []
        while trial.decision:
            verbs = ("advance", "attack", "fire") if attacks < 2 else ("advance",)
            able = trial.decision.actions
            action = next((a for a in able if a.verb in verbs), able[-1])
            attacks += action.verb in ("attack", "fire")
            trial.add([str(action)])
            actions = trial.actions
        return actions

    while (await thumb.game.table()).turn.seat == "greeks":
        await thumb.enter(next_blow)
    assert attacks == 2
    return sum(thumb.counts)


async def operation(hall):
    """An operation on an objective found by its region, with troops from three places."""
    thumb = Thumb(await hall.start("corinthian-war"))
    await thumb.enter(typed(OPERATION))
    return thumb.counts[0]


BATTLE_TURN = (
    "card leadership; order D7; order D8; order D9; done orders; move D8 E9; move D9 E10;"
    " done moves; attack E10 F9"
)
OPERATION = (
    "objective elis; leader ismenias; take 1 allied-hoplites; gather corinth;"
    " take 2 allied-hoplites; gather argos; take 2 allied-hoplites; march"
)


async def measure(scenario, games=1):
    """The taps of every turn in some games."""
    with TemporaryDirectory() as folder:
        async with opened(Path(folder, "taps.db")) as hall:
            played = [await whole_game(hall, scenario, n) for n in range(1, games + 1)]
    return [count for counts in played for count in counts]


async def main(games=1):
    print(f"{'scenario':<16}{'turns':>6}{'mean':>6}{'most':>6}")
    for scenario in SCENARIOS:
        counts = await measure(scenario, games)
        print(f"{scenario:<16}{len(counts):>6}{fmean(counts):>6.1f}{max(counts):>6}", flush=True)
    for case in (battle_turn, operation):
        with TemporaryDirectory() as folder:
            async with opened(Path(folder, "taps.db")) as hall:
                print(f"{await case(hall)} taps: {case.__doc__}")


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
