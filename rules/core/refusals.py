"""Bad input. Each message is plain text for the player: the cause, and what he can do."""


class Refusal(Exception):
    """A request that was turned down, and changed nothing."""

    def __init__(self, cause: str = "", advice: str = "") -> None:
        """`advice` lists what is possible instead, which a caller that knows better may replace."""
        super().__init__(f"{cause} {advice}".strip())
        self.cause = cause


class Unreadable(Refusal):
    """The words name nothing known."""


class Misspelt(Unreadable):
    """The words nearly name something, which the message offers."""


class Ambiguous(Refusal):
    """The words could mean several things."""


class Illegal(Refusal):
    """The words are clear, but the rules forbid it now."""
