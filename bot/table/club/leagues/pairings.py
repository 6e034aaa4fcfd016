"""Who plays whom, in what order, and on which side."""


def round_robin(players: int, both_sides: bool) -> list[tuple[int, int]]:
    """By the circle method. Nobody has one side more than once more often than the other."""
    circle = list(range(players + players % 2))
    pairs = []
    for _ in circle[1:]:
        for one, other in zip(circle[: len(circle) // 2], reversed(circle), strict=False):
            low, high = sorted((one, other))
            if high < players:
                pairs.append((low, high) if (low + high) % 2 else (high, low))
        circle.insert(1, circle.pop())
    return pairs + [(second, first) for first, second in pairs if both_sides]
