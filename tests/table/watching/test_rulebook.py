"""`/rules`, asked as people ask."""

import re

import pytest

from bot.systems.ancients import AncientsSystem
from bot.table.core.sitting import Caller
from bot.table.menus import unlabelled
from bot.table.watching import rulebook
from rules.core import Refusal

ANSWERS = {
    "thebes-2p": {
        "rebellion table": "## Spartan rebellion",
        "revolt chart": "## Athenian rebellion",
        "how do sieges work?": "## Sieges",
        "seige": "Reading “seige” as “siege”",
        "interc": "## Interception",
        "How do I win?": "## How to win",
        "when does the game end": "## How to win",
        "what does SCI mean": "PW-PCS-7",
        "how much does it cost to move troops": "PW-OPS-10",
        "how do I get money": "PW-SC-3",
        "what are auguries": "PW-OPS-3",
        "how do naval battles work": "PW-BAT-6",
        "can leaders die?": "PW-LDR-6",
        "why did my army go home": "PW-HOME-2",
        "what happens on a tie": "PW-BAT-5",
        "how do I undo my move": "`/undo`",
        "elephants in sieges": "No rule mentions “elephants”",
        "sge 6": "PW-SGE-6",
        "PW-ZOI": "PW-ZOI-5",
    },
    "300-spartans": {
        "how do I win?": "## This battle: goals",
        "how does evading work": "## Evading",
        "what if I can't retreat": "CC-RETREAT-3",
        "can I shoot after moving": "CC-FIRE-3",
        "how far can archers shoot": "CC-FIRE-1",
        "ranged combat": "## Fire",
        "what does the wall do": "TH-WALL-3",
        "how do leaders die": "CC-LEAD-2",
        "what does Line Command do": "CC-CARD-16",
        "can two units share a hex": "CC-BOARD-6",
        "what happens when the camp is looted": "TH-CAMP-2",
        "card list": "## The deck",
        "elefants": "## Elephants",
        "catapults": "CC-HWM-1",
    },
}


@pytest.mark.parametrize("scenario", ANSWERS)
async def test_questions_are_answered(hall, scenario):
    game = await hall.start(scenario)
    for question, answer in ANSWERS[scenario].items():
        assert answer in (await rulebook.rules(hall.referee, game.gm, question)).text, question


@pytest.mark.parametrize(
    ("scenario", "answers"),
    [
        ("leuctra", {"victory": "CC-WIN-1", "cards": "CC-CARD-1", "camp": "CC-TER-8"}),
        ("coronea", {"looting": "TH-CAMP-2", "wall": "CC-TER-7", "surrounded": "TH-FLANK-1"}),
    ],
)
async def test_another_battle_has_only_the_rules_that_it_borrows(hall, scenario, answers):
    game = await hall.start(scenario)
    for question, answer in answers.items():
        assert answer in (await rulebook.rules(hall.referee, game.gm, question)).text, question
    for topic in await rulebook.topics(hall.referee, game.gm):
        text = (await rulebook.rules(hall.referee, game.gm, topic.value)).text
        if topic.value != "About these rules":
            assert not re.search("Thermopylae|Persian|Xerxes|Leonidas", text), topic
    assert "no flag in close" in (await rulebook.rules(hall.referee, game.gm, "TH-WALL-1")).text


async def test_thermopylae_has_every_page_of_the_manual(hall):
    game = await hall.start("300-spartans")
    listed = {topic.value for topic in await rulebook.topics(hall.referee, game.gm)}
    assert listed > set(re.findall("^## (.*)", AncientsSystem.manual, re.MULTILINE))


async def test_questions_are_answered_where_no_game_is_played(hall):
    visitor = Caller(7, "Ann", 1, 1)
    assert "PW-RT-10" in (await rulebook.rules(hall.referee, visitor, "rebellion table")).text
    assert "## Evading" in (await rulebook.rules(hall.referee, visitor, "can I evade?")).text


async def test_what_has_no_answer_is_refused_with_the_cause(hall):
    war = await hall.start("thebes-2p")
    for topic, why in {
        "PW-SGE-99": "no rule .* from PW-SGE-1 to",
        "elephants": "say nothing",
        '" ( *': "say nothing",
        "a " * 200: "at most 200 characters",
    }.items():
        with pytest.raises(Refusal, match=why):
            await rulebook.rules(hall.referee, war.gm, topic)


async def test_a_suggested_rule_is_the_only_one_shown(hall):
    war = await hall.start("thebes-2p")
    [rule] = [s for s in await rulebook.topics(hall.referee, war.gm) if s.value == "PW-SGE-1"]
    answer = await rulebook.rules(hall.referee, war.gm, unlabelled(rule.label))
    assert answer.text.startswith("- **PW-SGE-1**")
    assert "**PW-SGE-10**" not in answer.text
