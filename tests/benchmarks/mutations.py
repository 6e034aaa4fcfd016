"""The built-in scenarios with one thing changed: each is refused, or drawn, told and played.

Run it with `python -m tests.benchmarks.mutations [MUTANTS [SCENARIO...]]`. MUTANTS is the number
for each scenario; without it, all are tried. A failure names its change and its seed.
"""

import sys
import traceback
from collections import Counter

from scenarios import files
from tests.scenarios.mutants import fate, mutant, mutations


def try_mutants(name, most):
    text = files.read(name)
    changes = mutations(text)
    fates = Counter(refused=0, played=0, failed=0)
    for seed, (place, new) in enumerate(changes[:most]):
        try:
            fates[fate(mutant(text, place, new), seed)] += 1
        except Exception:
            fates["failed"] += 1
            print(f"{name}, seed {seed}: {place} = {new!r:.200}")
            print(traceback.format_exc(limit=-3), flush=True)
    counts = ", ".join(f"{count:,} {outcome}" for outcome, count in fates.items())
    print(f"{name}: {fates.total():,} of {len(changes):,} mutants tried: {counts}", flush=True)
    return fates["failed"]


def main(most=None, *names):
    failures = sum(try_mutants(name, most and int(most)) for name in names or files.built_in())
    sys.exit(failures > 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
