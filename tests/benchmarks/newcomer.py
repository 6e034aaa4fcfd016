"""How often a new player is beaten in the first turn of the Corinthian War, beside the strategist.

    python -m tests.benchmarks.newcomer [GAMES] [FIRST SEED]

He types the commands that the bot's warnings and advice spell out, and otherwise passes. His
standing orders are the defaults. His enemy is the strategist, and both rows use the same seeds.
"""

import re
import sys

from bot.systems.peloponnesian.advice.first_move import first_move
from bot.systems.peloponnesian.danger import warning
from rules.core import Action
from rules.core.selfplay import play_out, strategist
from rules.peloponnesian.model.actions import PASS, Question
from tests.systems.peloponnesian.wars import system_for


def typed(system, war, text):
    """The actions of the commands in some words, which must all be possible."""
    game, war, actions = system.game, war.copy(), []
    for command, rest in re.findall(r"`/(do|operate) ([^`]+)`", text):
        steps = [rest]
        if command == "operate":
            options = dict(option.split(":", 1) for option in rest.split())
            steps = system.expand(game.view(war, None), command, options).actions
        for step in steps:
            actions.append(game.parse(war, step))
            game.rehearse(war, actions[-1])
    return actions


def newcomer(system):
    def play(game, war, decision, random) -> list[Action]:
        view = game.view(war, decision.seat)

        def told(*draft):
            return typed(system, war, warning(view, decision.seat, draft))

        if decision.kind == Question.SUMMON:
            return [Action("proceed")]
        if decision.kind != Question.OPERATE:
            defaults = {order.key: order.default for order in game.standing_orders}
            return [game.follow_orders(war, defaults) or game.default_action(war)]
        return told() or typed(system, war, first_move(view, view.asked)) or told(PASS) or [PASS]

    return play


def beaten_in_the_first_turn(system, seed, **players):
    """The seats that are. The strategist plays any that has no player."""
    game = system.game
    war, seats = game.start(), [seat.id for seat in game.seats]
    for _ in play_out(game, war, seed, dict.fromkeys(seats, strategist) | players):
        if war.turn > 1:
            return []
    return [seat for seat in seats if seat not in war.verdict.winners]


def main(games=100, first=1001):
    system, seeds = system_for("corinthian-war"), range(first, first + games)
    alone = {seed: beaten_in_the_first_turn(system, seed) for seed in seeds}
    for seat in (each.id for each in system.game.seats):
        new = {s: beaten_in_the_first_turn(system, s, **{seat: newcomer(system)}) for s in seeds}
        for name, beaten in ("strategist", alone), ("newcomer", new):
            lost = [seed for seed in seeds if seat in beaten[seed]]
            print(f"{seat}, {name}: beaten in {len(lost)} of {games}", lost, flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
