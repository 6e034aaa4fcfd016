"""Play random games of each Peloponnesian scenario, and check every stop of every one.

python -m tests.benchmarks.war_invariants [--games 2000] [--bold]
"""

import argparse
from collections import Counter

from tests.rules.peloponnesian.invariants import audit, bold_player
from tests.rules.peloponnesian.theatre import SCENARIOS, game_of


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=SCENARIOS)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--bold", action="store_true", help="players who always seek a fight")
    options = parser.parse_args()
    for scenario in options.scenarios:
        game, endings, rules = game_of(scenario), Counter(), Counter()
        for seed in range(options.games):
            try:
                verdict, story = audit(game, seed, bold_player if options.bold else None)
            except Exception as error:
                error.add_note(f"{scenario}, seed {seed}")
                raise
            endings[verdict.condition] += 1
            rules.update(game.special_rules(story))
        print(f"{scenario}: {options.games} games finished with the invariants intact")
        print(f"  endings: {dict(endings)}\n  special rules: {dict(rules)}", flush=True)


if __name__ == "__main__":
    main()
