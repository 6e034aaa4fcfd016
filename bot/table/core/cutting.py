"""Where the log is cut into segments, and the segments into posts."""

from collections.abc import Sequence

from bot.store.records import Step


def segments(steps: Sequence[Step]) -> list[list[Step]]:
    """Steps cut after each segment's end. The last run may be unfinished."""
    runs: list[list[Step]] = [[]]
    for step in steps:
        runs[-1].append(step)
        if step.closes:
            runs.append([])
    return [run for run in runs if run]


def posts(steps: Sequence[Step]) -> list[list[Step]]:
    """A post is a player's turn, or a run of segments in which nobody was asked.

    A run stops at a spectacle and at the end of a game turn. An unfinished segment is by itself.
    """
    runs: list[list[Step]] = [[]]
    for segment in segments(steps):
        last = segment[-1]
        alone = any(step.origin.chosen for step in segment) or not (last.closes or last.result)
        if alone:
            runs.append([])
        runs[-1] += segment
        if alone or last.closes == "turn" or any(step.spectacle for step in segment):
            runs.append([])
    return [run for run in runs if run]
