"""`SIDE=KIND`, as `keryx play` and `keryx simulate` both read it."""

import pytest

from bot.cli.players import computers
from rules.core import Seat

SEATS = Seat("greeks", "The Hellenes"), Seat("persians", "Persia")


@pytest.mark.parametrize(
    ("wishes", "kinds"),
    [
        ([], {}),
        (["the hellenes"], {"greeks": "strategist"}),
        (["PERS = rand"], {"persians": "random"}),
        (["greeks=random", "All"], {"greeks": "random", "persians": "strategist"}),
        (["all", "greeks=random"], {"greeks": "random", "persians": "strategist"}),
    ],
)
def test_each_side_gets_the_kind_that_was_asked_for(wishes, kinds):
    assert computers(SEATS, wishes) == kinds
