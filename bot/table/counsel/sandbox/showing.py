"""A sandbox as a message: what has just happened, or the panel for what comes next."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from bot.table.core.referee import Referee
from bot.table.core.sandboxes import Stretch
from bot.table.core.sitting import Caller
from bot.table.counsel.sandbox import playing
from bot.table.counsel.sandbox.copy import ADOPT, LEAVE, WHOLE_MAP, Copy
from bot.table.messages import Button, Message, Row, Select
from bot.table.play import panel_message
from bot.table.play.panel import Offer
from bot.table.play.panel_message import LONGEST_PANEL, MOST_ROWS, TOP
from bot.table.system import Part
from bot.table.wording import clip, dotted, lines, plain, sentences
from renders.picture import Picture
from renders.stamp import stamped
from rules.core.names import capital

TOOLS = "tools"
"""The page for the buttons that a full panel has no room for."""
_MARK = "Sandbox · not the real game"
_MARK_OF_CARDS = "Made-up cards · not the real game"
_IN_A_ROW = 5
_LEAST_TOLD, _LONGEST_SO_FAR = 100, 600

Drawing = Callable[[], Picture | None]


async def show(
    referee: Referee, caller: Caller, copy: Copy, note: str = "", page: str = ""
) -> Message:
    if caller.on_page:
        return Message(note, sandbox=copy.sandbox.name)
    message, drawings = await referee.work_out(
        copy.real, partial(_laid_out, caller, copy, note, page)
    )
    for drawing in drawings:
        if picture := await referee.paint(copy.real, drawing):
            return replace(message, pictures=[picture])
    return message


def verb(copy: Copy) -> str:
    """How its controls begin."""
    return f"sandbox:{copy.sandbox.name}"


def _laid_out(caller: Caller, copy: Copy, note: str, page: str) -> tuple[Message, list[Drawing]]:
    """The message, and the pictures that it could have, the best first."""
    system, news = copy.system, copy.stop.story[copy.stop.read :]
    lag = f"⏳ {plain(copy.lag())}" if copy.lag() else ""
    small_print = plain(sentences(copy.caution(), copy.price()))
    heading = lines("🧪 **Sandbox**", f"-# {small_print}", lag, note)
    over = [stretch for stretch in news if stretch.closed]
    if page in (TOOLS, WHOLE_MAP) or (over and not page) or (built := copy.panel()) is None:
        message = _result(copy, heading, [] if page else news)
        if page == TOOLS:
            return message, []
        return message, [*map(marked, [*_pictured(copy, [] if page else over), whole_map(copy)])]
    side = f"Moving for: **{plain(copy.chair.name)}**" if copy.chair else ""
    made_up = copy.made_up_choices()
    whose = lines(side, made_up and f"🃏 {plain(made_up)}")
    # The story so far gives way to the move.
    spare = LONGEST_PANEL - len(lines(heading, whose, panel_message.in_full(built))) - 1
    room = _LONGEST_SO_FAR if caller.at_terminal else min(spare, _LONGEST_SO_FAR)
    so_far = _told([each for each in news if not each.closed], room) if room >= _LEAST_TOLD else ""
    built = replace(built, note=lines(heading, so_far, whose))
    message, sketch = panel_message.lay_out(caller, built, page or TOP, verb(copy))
    rows = message.rows if page.startswith("f") else _with_tools(copy, message.rows)
    message = replace(message, rows=rows, sandbox=copy.sandbox.name)
    drawings = [marked(partial(system.draw_draft, sketch), bool(made_up)), marked(whole_map(copy))]
    return message, drawings if copy.chair else []


def marked(drawing: Drawing, made_up_cards: bool = False) -> Drawing:
    return partial(stamped, drawing, _MARK_OF_CARDS if made_up_cards else _MARK)


def _result(copy: Copy, heading: str, news: Sequence[Stretch]) -> Message:
    system, view, chair = copy.system, copy.sitting.view(), copy.chair
    if verdict := copy.verdict:
        asked, onward = system.verdict(view, verdict), []
    else:
        wanted = copy.stop.wanted
        due = f"🎲 Next: **{plain(wanted.label)}**" if wanted else system.prompt(view)
        asked = lines(system.standing(view), due)
        onward = [Offer(TOP, f"Move for {chair.name}" if chair else "On to the roll")]
    asked = clip(asked, LONGEST_PANEL // 2)
    story = _told(news, LONGEST_PANEL - len(heading) - len(asked) - 2)
    rows = _with_tools(copy, [[_button(copy, offer) for offer in onward]])
    return Message(
        lines(heading, story, asked), rows=rows, game=copy.real.id, sandbox=copy.sandbox.name
    )


def _told(stretches: Sequence[Stretch], room: int) -> str:
    """If it is too long, the small print goes first, and then the beginning."""
    parts = [part for stretch in stretches for part in stretch.parts]
    text = [line for part in parts for line in _lines(part, small_print=True)]
    if len(lines(*text)) > room:
        text = [line for part in parts for line in _lines(part, small_print=False)]
    while len(lines(*text)) > room and text[1:]:
        del text[0]
    return clip(lines(*text), room)


def _lines(part: Part, small_print: bool) -> Iterator[str]:
    if part.headline:
        yield f"**{dotted(part.turn, part.headline)}**"
    yield from part.mattered
    for index, line in enumerate(part.routine if small_print else ()):
        yield "-# " + dotted("" if index or part.headline else part.segment, capital(line))


def _pictured(copy: Copy, stretches: Sequence[Stretch]) -> list[Drawing]:
    """The picture of whatever mattered most."""
    told = [(part, stretch) for stretch in reversed(stretches) for part in stretch.parts]
    if not told:
        return []
    part, stretch = max(told, key=lambda each: each[0].weight)
    return [partial(copy.system.draw_part, playing.passage_of(copy.system, stretch), part)]


def whole_map(copy: Copy) -> Drawing:
    """As drafted, or else with what has just happened marked on it."""
    news = () if copy.stop.draft else copy.stop.story[copy.stop.read :]
    return partial(copy.system.draw, copy.view(), [e for each in news for e in each.events])


def _with_tools(copy: Copy, rows: Sequence[Row]) -> list[Row]:
    selects = [row for row in rows if isinstance(row, Select)]
    tools = [*copy.tools(), Offer(WHOLE_MAP, "Map"), Offer(LEAVE, "Leave")]
    buttons = [button for row in rows if not isinstance(row, Select) for button in row]
    buttons += [_button(copy, offer) for offer in tools]
    if len(buttons) > (room := (MOST_ROWS - len(selects)) * _IN_A_ROW):
        buttons[room - 1 :] = [_button(copy, Offer(TOOLS, "More…"))]
    return [*selects, *(buttons[n : n + _IN_A_ROW] for n in range(0, len(buttons), _IN_A_ROW))]


def _button(copy: Copy, offer: Offer) -> Button:
    control = f"{verb(copy)}:{copy.stamp}:{offer.token}"
    return Button(offer.label, control, "main" if offer.token in (TOP, ADOPT) else "plain")
