"""Hands stay secret, and a scenario's own words stay words."""

import re
from random import Random

from bot.table.system import Passage
from tests.support.stories import narrated
from tests.systems.ancients.battles import (
    ODD,
    THERMOPYLAE,
    decisions_of,
    own_view,
    passage_of,
    steps_of,
    turns_of,
)


def public_words(system, view):
    return [
        system.prompt(view),
        system.standing(view),
        system.status(view),
        system.describe(view),
        system.odds(view, ""),
        system.summarise(Passage(view, [], view)),
        *(system.inspect(view, name) for name in ("First Strike", "Rally", "D7", "F7")),
        *(system.inspect(view, name) for name in view.scenario.commanders),
    ]


def test_public_words_and_pictures_are_the_same_whatever_the_hands():
    game = THERMOPYLAE.game
    for state in decisions_of(THERMOPYLAE, (1,), each=1):
        redealt = game.imagine(game.view(state, None), Random(7))
        assert redealt.hands != state.hands
        real, other = game.view(state, None), game.view(redealt, None)
        assert public_words(THERMOPYLAE, real) == public_words(THERMOPYLAE, other)
        assert THERMOPYLAE.subjects(real) == THERMOPYLAE.subjects(other)
        assert THERMOPYLAE.draw(real) == THERMOPYLAE.draw(other)


def test_even_a_players_own_view_gives_a_map_and_words_that_show_no_hand():
    for state in decisions_of(THERMOPYLAE, (1,), each=1)[::3]:
        own, public = own_view(THERMOPYLAE, state), THERMOPYLAE.game.view(state, None)
        assert public_words(THERMOPYLAE, own) == public_words(THERMOPYLAE, public)
        assert THERMOPYLAE.draw(own) == THERMOPYLAE.draw(public)


def test_a_scenario_cannot_format_link_or_ping():
    end = turns_of(ODD, 1)[-1].after
    texts = [ODD.briefing(), ODD.primer(), *ODD.scenario_rules().values()]
    texts += [ODD.verdict(end, end.verdict), ODD.summarise(passage_of(ODD, steps_of(ODD, 1)))]
    texts += (narrated(ODD, turn) for turn in turns_of(ODD, 1))
    for state in decisions_of(ODD, (1, 2), each=4):
        view = own_view(ODD, state)
        texts += [*public_words(ODD, view), ODD.menu(view, view.decision).text]
        texts += [ODD.preview(view, [action]) for action in view.decision.actions[:3]]
    assert any("everyone" in text for text in texts)
    assert [text for text in texts if re.search(r"@everyone|://|(?<!\\)\[x", text)] == []
