"""Questions that anyone may ask."""

from bot.table.club import links, profiles
from bot.table.commands.command import Command, Kind, Offers, Option, Typed, number, switch
from bot.table.commands.sources import places
from bot.table.core import history
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller
from bot.table.menus import Suggestion
from bot.table.watching import position, rulebook, story


async def moments(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    """The end of each segment, latest first."""
    table = await referee.find(caller)
    return (
        Suggestion.of(str(step.number), step.moment)
        for step in reversed(await history.line(referee, table.id, table.head))
        if step.closes or step.number == 1
    )


async def _subjects(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    return await position.ask(referee, caller, lambda system, view: system.subjects(view))


async def _questions(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    return await position.ask(referee, caller, lambda system, view: system.odds_questions(view))


async def _topics(referee: Referee, caller: Caller, typed: Typed) -> Offers:
    return await rulebook.topics(referee, caller)


COMMANDS = [
    Command(
        "map",
        "Show the map.",
        position.show_map,
        [
            Option("place", "Zoom in on this place", places),
            Option("at", "An earlier moment", moments),
            switch("text", "Describe it in words, for a screen reader"),
        ],
        private=False,
        one_game=True,
    ),
    Command(
        "board",
        "Get a link to this game's live board, where you move by tapping the map.",
        links.board,
        [
            switch("spectator", "A link to share, which shows only what the channel does"),
            Option(
                "withdraw",
                "End your own links instead, or as GM every spectator's",
                choices=[links.MINE, links.SPECTATORS],
            ),
        ],
        unnamed=0,
        one_game=True,
    ),
    Command(
        "status",
        "Show the tracks, how near each side is to victory, and whose move it is.",
        position.status,
        private=False,
        one_game=True,
    ),
    Command(
        "inspect",
        "Look closely at a place, a leader or a piece.",
        position.inspect,
        [Option("subject", "Its name", _subjects, required=True)],
        private=False,
        one_game=True,
    ),
    Command(
        "log",
        "Read the latest segments again, with every roll and override.",
        story.log,
        [number("page", "How far to go back: 1 is the latest", 1, None, default=1)],
        private=False,
        one_game=True,
    ),
    Command(
        "recap",
        "Catch up: what has happened since you last moved, or the story so far.",
        story.recap,
        [switch("everything", "Tell it from the start, even if you are playing")],
        private=False,
        one_game=True,
    ),
    Command(
        "odds",
        "Work out the exact chances of a battle, siege, interception, revolt or attack.",
        position.odds,
        [
            Option(
                "question",
                "What to work out. Leave it out for what matters now",
                _questions,
                default="",
            )
        ],
        private=False,
        one_game=True,
    ),
    Command(
        "rules",
        "Look something up in the rules.",
        rulebook.rules,
        [Option("topic", "A topic, the id of a rule, or words to search for", _topics)],
        private=False,
        anywhere=True,
        one_game=True,
    ),
    Command(
        "dice",
        "Show how lucky each side has been, and the hash that seals the dice.",
        position.dice,
        private=False,
        one_game=True,
    ),
    Command(
        "watch",
        "Be pinged for this game's battles, revolts and end, or stop being pinged.",
        profiles.watch,
        [Option("on", "Leave it out to switch over", kind=Kind.SWITCH)],
        one_game=True,
    ),
]
