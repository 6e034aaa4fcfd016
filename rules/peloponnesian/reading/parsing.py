"""From a player's words to an action. Why one is illegal is in `objections`."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import combinations, pairwise

from rules.core import Action, Decision, Illegal, Misspelt, Refusal, Unreadable
from rules.core.names import Names, fold, quoted
from rules.peloponnesian.model.actions import INTERCEPT_ALL, TAKE_ALL, Question
from rules.peloponnesian.model.state import War
from rules.peloponnesian.model.troops import UNIT_NAMES
from rules.peloponnesian.operations.interception import action_for, strongest
from rules.peloponnesian.position.zones import open_threats
from rules.peloponnesian.reading.objections import possibilities, why_not

_VERBS = {
    "objective": ["target", "operate"],
    "attack": [],
    "pass": [],
    "summon": ["call"],
    "proceed": ["continue", "auguries"],
    "leader": ["lead"],
    "take": ["activate"],
    "gather": ["assemble", "muster"],
    "march": ["go", "done"],
    "incite": ["rebellion", "revolt"],
    "leave": [],
    "intercept": [],
    "decline": [],
    "yes": [],
    "no": [],
    "send": [],
    "recall": [],
    "divide": ["split"],
    "station": ["place"],
    "disband": ["remove"],
}
_IMPLIED: dict[str, tuple[str, ...]] = {
    Question.OPERATE: ("objective",),
    Question.LEADER: ("leader",),
    Question.SUMMON: ("summon",),
    Question.GATHER: ("take", "gather"),
    Question.ACTIVATE: ("take",),
    Question.STRAND: ("leave",),
    Question.INTERCEPT: ("intercept",),
    Question.HOME: ("divide", "send"),
    Question.STATION: ("station",),
    Question.DISBAND: ("disband",),
}
"""The verbs that a player may leave out when answering each question."""
_SENSES: dict[tuple[str, str], str] = {
    (Question.INTERCEPT, "yes"): "intercept",
    (Question.INTERCEPT, "no"): "decline",
    (Question.SUMMON, "yes"): "summon",
    (Question.SUMMON, "no"): "proceed",
    (Question.OPERATE, "march"): "objective",
    (Question.OPERATE, "attack"): "attack",
    (Question.OPERATE, "summon"): "summon",
}
"""What a word means at a question that does not always offer it."""
_FILLERS = {"to", "at", "in", "on", "from", "with", "the", "and"}
_EVERYTHING = (["all"], ["everything"], ["everyone"], ["everywhere"])
_DIVISIONS = Names(
    "way to divide them", {"together": ["together"], "evenly": ["evenly", "equally"]}
)
_MOST_WORDS = 12

Finder = Callable[[str], str]


def parse(war: War, asked: Decision, text: str) -> Action:
    if text.strip() and (exact := Action.of(text)) in asked.actions:
        return exact
    if re.search(r"[-−.]\d|(?<!\d)0+(?!\d)", text):
        raise Unreadable("Give a whole number of SPs, 1 or more.", possibilities(war, asked))
    words = re.findall(r"[0-9]+|[^\s0-9]+", fold(text))
    if not 0 < len(words) <= _MOST_WORDS:
        raise Unreadable("Give one action.", possibilities(war, asked))
    try:
        action = _read(war, asked, words, text)
    except Unreadable as refusal:
        # What is legal now is more use than a list of every name there is.
        raise Unreadable(refusal.cause, possibilities(war, asked)) from None
    if action not in asked.actions:
        raise Illegal(why_not(war, asked, action), possibilities(war, asked))
    return action


def _read(war: War, asked: Decision, words: list[str], text: str) -> Action:
    first, legal = words[0], {action.verb for action in asked.actions}
    if verb := next((v for v, others in _VERBS.items() if first in (v, *others)), None):
        verb = _SENSES.get((asked.kind, verb), verb)
        if verb == "attack" and not war.scenario.partners_may_feud:
            verb = "objective"
        belongs = verb in legal or verb in _IMPLIED[asked.kind] or (asked.kind, verb) in _SENSES
        return _with_verb(war, asked, verb, words[1:]) if belongs else Action(verb)

    # A lone word such as "thebes" names a thing before it is taken for the start of a verb.
    refusals = []
    for verb in _IMPLIED[asked.kind]:
        try:
            return _with_verb(war, asked, verb, words)
        except Unreadable as refusal:
            refusals.append(refusal)
    try:
        verb = Names("action", {verb: [verb] for verb in _VERBS if verb in legal}).find(first)
    except Unreadable as refusal:
        hints = (each for each in (refusal, *refusals) if isinstance(each, Misspelt))
        raise next(hints, Unreadable(f"I cannot read {quoted(text)}.")) from None
    return _with_verb(war, asked, verb, words[1:])


def _with_verb(war: War, asked: Decision, verb: str, rest: list[str]) -> Action:
    names = war.scenario
    words = [word for word in rest if word not in _FILLERS]
    offered = [action for action in asked.actions if action.verb == verb]
    if not words and len(offered) == 1:
        return offered[0]
    match verb:
        case "objective" | "attack" | "gather" | "station":
            return Action(verb, (names.board.names.find(" ".join(words)),))
        case "leader" | "summon":
            return Action(verb, (names.leader_names.find(" ".join(rest)),))
        case "divide":
            return Action(verb, (_DIVISIONS.find(" ".join(words)),))
        case "intercept":
            return _interception(war, asked, words)
        case "take" if words in _EVERYTHING:
            return TAKE_ALL
        case "take" | "leave" | "recall" | "send" | "disband":
            return _counted(war, verb, words, offered)
        case "march" | "incite" if words and war.operation and words != ["rebellion"]:
            space = names.board.names.find(" ".join(words))
            return Action(verb, () if space == war.operation.objective else (space,))
    if words and verb not in ("march", "incite"):
        raise Unreadable(f"“{verb}” takes nothing after it.")
    return Action(verb)


def _counted(war: War, verb: str, words: list[str], offered: Sequence[Action]) -> Action:
    """`VERB N UNIT`, perhaps with a space. With no number it is the most that is allowed."""
    number = words[0].lstrip("0") if words and words[0].isdecimal() else None
    words = words[1:] if number or words[:1] == ["all"] else words
    if any(word.isdecimal() for word in words):
        raise Unreadable(
            f"Name one kind of troops at a time: “{verb} 2 hoplites; {verb} 1 cavalry”."
        )
    national = words[:1] == [fold(war.scenario.powers[war.agenda[-1].power].nationals)]
    finders: list[Finder] = [lambda name: UNIT_NAMES.find(name).value]
    if verb in ("send", "disband"):
        finders.append(war.scenario.board.names.find)
    args = _names_in(words[national:], finders, least=len(finders))
    kinds = {action.args[1] for action in offered if len(action.args) > 1}
    if not national and args[0] not in kinds and f"allied-{args[0]}" in kinds:
        args = (f"allied-{args[0]}", *args[1:])  # "hoplites", where they are all allied
    most = max((int(action.args[0]) for action in offered if action.args[1:] == args), default=1)
    return Action(verb, (number or str(most), *args))


def _interception(war: War, asked: Decision, words: list[str]) -> Action:
    if not words or words in _EVERYTHING:
        return INTERCEPT_ALL
    spaces = war.scenario.board.names.find
    args = _names_in(words, [spaces, spaces, war.scenario.power_names.find], least=1)
    threats = [
        threat
        for threat in open_threats(war, asked.seat)
        if (threat.space, threat.base, threat.power)[: len(args)] == args
    ]
    return action_for(war, strongest(threats)) if threats else Action("intercept", args)


def _names_in(words: list[str], finders: Sequence[Finder], least: int) -> tuple[str, ...]:
    """Cut the words into a name for each finder in turn, or for the first `least` or more."""
    for count in range(least, len(finders) + 1):
        for cuts in combinations(range(1, len(words)), count - 1):
            parts = (" ".join(words[a:b]) for a, b in pairwise((0, *cuts, len(words))))
            with suppress(Refusal):
                return tuple(find(part) for find, part in zip(finders, parts, strict=False))
    return _blame(words, finders)


def _blame(words: list[str], finders: Sequence[Finder]) -> tuple[str, ...]:
    """Read as far as the words make sense, so that the refusal is about the name at fault."""
    for cut in range(len(words), 0, -1) if len(finders) > 1 else ():
        try:
            found = finders[0](" ".join(words[:cut]))
        except Refusal:
            continue
        return (found, *_blame(words[cut:], finders[1:]))
    return (finders[0](" ".join(words[:1] if len(finders) > 1 else words)),)
