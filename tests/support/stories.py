"""A system's narration as one text, for tests that ask only what it says."""

from bot.table.wording import lines


def narrated(system, passage):
    """Everything, even what the channel leaves to `/log`."""
    return lines(*(lines(in_channel(part), *part.working) for part in system.narrate(passage)))


def in_channel(part):
    return lines(f"{part.turn} · {part.segment}", part.headline, *part.mattered, *part.routine)
