"""Bad input. Each message is plain text for the player: the cause, and what he can do."""


class Refusal(Exception):
    """A request that was turned down, and changed nothing."""


class Unreadable(Refusal):
    """The words name nothing known."""


class Ambiguous(Refusal):
    """The words could mean several things."""


class Illegal(Refusal):
    """The words are clear, but the rules forbid it now."""
