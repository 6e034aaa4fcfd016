"""Whether each standing order's default serves its owner as well as its other choices.

    python -m tests.benchmarks.orders [GAMES] [--seed FIRST] [--verdicts]

The strategist plays each war GAMES times, and the battle thrice as often, under the usual orders.
Where another choice would have answered otherwise, the game is forked: that choice answers once,
the usual orders go on afterwards, and both branches meet the same dice. Each figure is what the
default gains over the other choice at such a question, with a 95% interval that treats a game as
one sample.

             | At once (the mean of 12 throws)        | Played on (once, by the strategist)
    A war    | the strategist's estimate of the war,  | the verdict: 1 for a win, -1 for a defeat
             | once this turn ends with no more moves |
    A battle | the lead in banners after this combat, | the same lead, four card turns later
             | counting a block as part of a banner   |

Wars are played on only with --verdicts: that is slow, and takes hundreds of games to show anything.
First Strike and discards are too rare to wait for, so the card is put in the defender's hand, and
a discard is demanded. First Strike is spent only once, so its figure at once is for a card drawn
in any turn: what it gains at the first attack at which each choice would play it.
"""

from argparse import ArgumentParser
from collections import defaultdict, deque
from copy import copy, deepcopy
from itertools import islice, product
from math import sqrt
from random import Random
from statistics import fmean

from bot.app import LIBRARY
from rules.ancients.model.actions import STRIKE
from rules.ancients.model.cards import Card
from rules.ancients.model.state import Stage, Task
from rules.core import ASK, SegmentEnded
from rules.core.selfplay import plan_survives, strategist
from rules.peloponnesian.model.terms import Segment
from rules.peloponnesian.strategist.prospects import Prospects
from rules.peloponnesian.strategist.search import Fortunes, TrialDice

WARS = ["corinthian-war", "thebes-2p", "thebes-3p"]
BATTLE = "300-spartans"
THROWS = 12
CARD_TURNS = 4
AT_ONCE, PLAYED_ON = "at once", "played on"
SAMPLED = {AT_ONCE: 5, PLAYED_ON: 2}
"""The most questions taken from one game, for each choice."""


class Match:
    """A game under the usual orders, which can be forked."""

    def __init__(self, game, seed):
        self.game, self.seed, self.state = game, seed, game.start()
        self.usual = {order.key: order.default for order in game.standing_orders}
        self.fortunes = Fortunes(Random(f"dice {seed}"))
        self.dice = TrialDice(self.fortunes, 0)
        self.plans, self.answers, self.segments = {}, {}, 0
        self.order = None
        """The order that a staged question is meant to try, if it is not the question's own."""
        self.outcomes = {}
        """What came of each position at a segment's end, shared with every fork."""

    def fork(self, dice=None):
        other = copy(self)
        other.state, other.plans = self.game.copy(self.state), deepcopy(self.plans)
        other.answers = {}
        other.dice = dice or deepcopy(self.dice, {id(self.fortunes): self.fortunes})
        return other

    @property
    def asked(self):
        return self.game.decision(self.state)

    @property
    def over(self):
        return self.game.verdict(self.state) is not None

    def ordered(self, orders=None):
        return self.game.follow_orders(self.state, self.usual | (orders or {}))

    def step(self, action=None, thinks=True):
        if asked := self.asked:
            action = action or self.ordered() or self._planned(asked, thinks)
        events = self.game.advance(self.state, action, self.dice)
        self.plans = {s: p for s, p in self.plans.items() if plan_survives(self.game, events, s)}
        self.segments += bool(events) and isinstance(events[-1], SegmentEnded)

    def _planned(self, asked, thinks):
        plan = self.plans.get(asked.seat)
        if not plan or plan[0] not in asked.actions:
            if asked.forced or not thinks:
                return self.game.default_action(self.state)
            random = Random(f"players {self.seed} {self.segments}")
            plan = self.plans[asked.seat] = deque(strategist(self.game, self.state, asked, random))
        return plan.popleft()

    def answer(self, orders):
        """How some orders would settle the pending question. It may take several actions."""
        key = str(orders)
        if key not in self.answers:
            fork, actions = self.fork(), []
            while fork.question == self.question:
                actions.append(fork.ordered(orders))
                fork.step(actions[-1])
            self.answers[key] = actions
        return self.answers[key]

    @property
    def question(self):
        return (asked := self.asked) and (asked.seat, asked.kind, self.place)

    def play(self, segments=1_000_000):
        last = self.segments + segments
        while not self.over and self.segments < last:
            self.step()

    def gain(self, measure, other, own):
        """What the pending question's owner gains by following `own` orders, and not `other`."""
        seat, totals = self.asked.seat, []
        fortunes = Fortunes(Random(f"throws {self.seed} {self.segments}"))
        for branch in own, other:
            if measure == AT_ONCE:
                forks = [self.fork(TrialDice(fortunes, throw)) for throw in range(THROWS)]
            else:
                forks = [self.fork()]
            for fork, action in product(forks, self.answer(branch)):
                if fork.question == self.question:
                    fork.step(action)
            totals.append(
                fmean(f.at_once(seat) if measure == AT_ONCE else f.played_on(seat) for f in forks)
            )
        return totals[0] - totals[1]

    def played_on(self, seat):
        """Branches that come to the same position have the same future, so it is played once."""
        self.play(segments=1)
        position = self.game.dump(self.state)
        if position not in self.outcomes:
            self.play(self.horizon)
            self.outcomes[position] = self
        return self.outcomes[position].score(seat)

    def questions(self):
        """Play to the end, and return a fork at each question that an order could settle."""
        forks = []
        while not self.over:
            forks += self.staged()
            segments = self.segments
            self.step()
            if self.segments > segments:
                self.segment_ended()
        return forks

    def staged(self):
        asked = self.asked
        return [self.fork()] if asked and asked.order and not asked.forced else []

    def segment_ended(self):
        pass


class WarMatch(Match):
    horizon = 1_000_000

    @property
    def place(self):
        return self.state.operation and self.state.operation.space

    def segment_ended(self):
        self.outcomes[self.game.dump(self.state)] = self

    def at_once(self, seat):
        war = self.state
        while not self.over and (war.operation or war.homecoming):
            self.step(thinks=False)
        now = war.copy()
        war.passed = war.order
        last = Segment.SURRENDER if war.scenario.surrender else Segment.BELLICOSITY
        while not self.over and war.segment not in (last, Segment.TURN_END, Segment.LEADERS):
            self.step(thinks=False)
        return Prospects(now, war).worth(seat)

    def score(self, seat):
        winners = self.state.verdict.winners
        return 1 if seat in winners else -1 if winners else 0


class BattleMatch(Match):
    horizon = CARD_TURNS

    @property
    def place(self):
        return self.state.stack and self.state.stack[-1].at

    def staged(self):
        asked, forks = self.asked, super().staged()
        if asked and asked.kind in (Stage.DEFEND, Stage.FIRST_STRIKE):
            forks.append(self._holding_first_strike(asked.seat))
        if asked and asked.kind == Stage.CARD:
            forks.append(self._discarding(asked.seat))
        return forks

    def _holding_first_strike(self, seat):
        fork = self.fork()
        battle, card = fork.state, Card.FIRST_STRIKE
        swap = {card: battle.hands[seat][0], battle.hands[seat][0]: card}
        if card not in battle.hands[seat]:
            battle.deck = sorted(swap[card] if c is card else c for c in battle.deck)
            battle.discards = [swap[card] if c is card else c for c in battle.discards]
            battle.hands = {
                side: tuple(swap[card] if c is card else c for c in hand)
                for side, hand in battle.hands.items()
            }
            battle.hands[seat] = (card, *battle.hands[seat][1:])
        battle.pending, fork.order = None, "first_strike"
        return fork

    def _discarding(self, seat):
        fork = self.fork()
        fork.state.command[seat] -= 1
        fork.state.stack.append(Task(Stage.DISCARD, seat))
        fork.state.pending = None
        return fork

    def at_once(self, seat):
        while not self.over and (asked := self.asked) and asked.order:
            self.step()
        return self.score(seat)

    def score(self, seat):
        battle = self.state
        lead = battle.banners[seat] - battle.banners[battle.scenario.enemy_of(seat)]
        for unit in battle.units.values():
            troop = battle.troop(unit)
            lost = troop.banners * (1 - unit.blocks / troop.blocks)
            lead += -lost if unit.seat == seat else lost
        return lead


def first_strike_gains(attacks, choices):
    """For a card drawn in each turn by each side, what the default gains over each choice."""
    worth = {}

    def gained(seat, turn, orders):
        for attack in attacks:
            held = attack.asked.seat == seat and attack.state.turn >= turn
            if held and attack.ordered(orders) == STRIKE:
                if attack not in worth:
                    worth[attack] = attack.gain(AT_ONCE, {"first_strike": "keep"}, orders)
                return worth[attack]
        return 0

    draws = {(attack.asked.seat, attack.state.turn) for attack in attacks}
    return {
        choice: [gained(*draw, {}) - gained(*draw, {"first_strike": choice}) for draw in draws]
        for choice in choices
    }


def compare(match, measures):
    """One game's gains, by order, other choice and measure."""
    forks, gains = match.questions(), {}
    for order in match.game.standing_orders:
        own = [fork for fork in forks if (fork.order or fork.asked.order) == order.key]
        others = [choice for choice in order.choices if choice not in (ASK, order.default)]
        if order.key == "first_strike":
            own = [fork for fork in own if fork.order]
            for choice, gained in first_strike_gains(own, others).items():
                gains[order.key, choice, AT_ONCE] = gained
        Random(match.seed).shuffle(own)
        for choice in others:
            orders = {order.key: choice}
            differing = (fork for fork in own if fork.answer(orders) != fork.answer({}))
            apart = list(islice(differing, max(SAMPLED.values())))
            for measure in measures:
                # Summoning and discarding change nothing until someone moves again.
                if measure == PLAYED_ON or order.key not in {"summon", "discard", "first_strike"}:
                    gains[order.key, choice, measure] = [
                        fork.gain(measure, orders, {}) for fork in apart[: SAMPLED[measure]]
                    ]
    return gains


def interval(games):
    """The mean of every gain, and how far off it may be, given that a game's gains go together."""
    games = [gains for gains in games if gains]
    count = sum(map(len, games))
    if len(games) < 5:
        return f"too few to tell ({count})"
    mean = sum(map(sum, games)) / count
    spread = sum((sum(gains) - mean * len(gains)) ** 2 for gains in games)
    margin = 1.96 * sqrt(spread * len(games) / (len(games) - 1)) / count
    verdict = "better" if mean > margin else "WORSE" if mean < -margin else "cannot be told apart"
    return f"{mean:+.3f} ({mean - margin:+.3f} to {mean + margin:+.3f}; {count}): {verdict}"


def report(title, kind, scenarios, seeds, measures):
    results = defaultdict(list)
    for scenario in scenarios:
        game = LIBRARY.load(LIBRARY.find(scenario)).game
        for seed in seeds:
            for key, gains in compare(kind(game, f"{scenario} {seed}"), measures).items():
                results[key].append(gains)
    print(title)
    for (order, choice, measure), games in sorted(results.items()):
        print(f"  {order} against {choice}, {measure}: {interval(games)}", flush=True)


def main(games, seed, verdicts):
    both = [AT_ONCE, PLAYED_ON]
    report("The wars", WarMatch, WARS, range(seed, seed + games), both if verdicts else [AT_ONCE])
    report("Thermopylae", BattleMatch, [BATTLE], range(seed, seed + 3 * games), both)


if __name__ == "__main__":
    parser = ArgumentParser()
    parser.add_argument("games", type=int, nargs="?", default=12)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--verdicts", action="store_true")
    main(**vars(parser.parse_args()))
