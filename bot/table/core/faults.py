"""Errors that are ours and not the player's."""

import logging
import secrets
import traceback

from rules.core import Refusal

log = logging.getLogger(__name__)


def report(error: BaseException, doing: str) -> str:
    """Log an error under a reference that people can quote.

    Only its type, frames and notes are logged, since its message could name a card in a hand.
    """
    reference = secrets.token_hex(3).upper()
    frames = "".join([*traceback.format_tb(error.__traceback__), *getattr(error, "__notes__", ())])
    log.error("Reference %s: %s while %s\n%s", reference, type(error).__name__, doing, frames)
    return reference


class Fault(Refusal):
    """A request that failed through a bug, and changed nothing."""

    def __init__(self, error: BaseException, doing: str) -> None:
        self.reference = report(error, doing)
        super().__init__(
            f"Keryx hit an error (reference {self.reference}), and the game is as it was. Try"
            " something else, or ask the GM to /gm rewind. The host's log has the details."
        )
