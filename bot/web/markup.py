"""The table's Markdown as HTML. Nothing in it can make a tag, a link or a picture."""

import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup, escape

from bot.store.records import Table
from bot.table.messages import REFERENCE

_SMALL = "-# "
_POST_LINK = re.compile(r"\[([^\[\]]*)\]\(<post:[0-9/]+>\)")
_RULE_ID = re.compile(r"\b[A-Z]{2}-[A-Z0-9]+-[0-9]+[a-z]?\b")
_RULE_BUTTON = r'<button type="button" class="rule" data-line="/rules \g<0>">\g<0></button>'


def html(text: str, table: Table | None = None) -> Markup:
    """People are named as they are at `table`."""
    names = {str(member.user): member.name for member in table.members} if table else {}
    return Markup(_MARKDOWN.render(text, {"names": names}))


def _line(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """As in a chat, each line is a paragraph, and does not run on from a quotation or an item."""
    text = state.getLines(line, line + 1, state.blkIndent, False).strip()
    opening = state.push("paragraph_open", "p", 1)
    if text.startswith(_SMALL):
        opening.attrSet("class", "small")
    words = state.push("inline", "", 0)
    words.content, words.children = text.removeprefix(_SMALL), []
    state.push("paragraph_close", "p", -1)
    state.line = line + 1
    return True


def _reference(state: StateInline, silent: bool) -> bool:
    """It is read before escapes are undone, so that a person's words cannot forge one."""
    if found := _POST_LINK.match(state.src, state.pos):
        state.pending += "" if silent else found[1]
    elif (found := REFERENCE.match(state.src, state.pos)) is None:
        return False
    elif not silent:
        token = state.push("reference", "", 0)
        token.info, token.content = found.groups()
    state.pos = found.end()
    return True


def _referred_to(_: Any, tokens: Sequence[Token], at: int, __: Any, env: Mapping[str, Any]) -> str:
    kind, number = tokens[at].info, tokens[at].content
    if kind in {"date", "relative"}:
        moment = datetime.fromtimestamp(int(number), UTC)
        return (
            f'<time datetime="{moment.isoformat()}" data-style="{kind}">'
            f"{moment:%a %d %b %H:%M} UTC</time>"
        )
    return str(escape(env["names"].get(number, "someone"))) if kind == "person" else "a channel"


def _words(_: Any, tokens: Sequence[Token], at: int, *__: Any) -> str:
    return _RULE_ID.sub(_RULE_BUTTON, str(escape(tokens[at].content)))


def _build() -> MarkdownIt:
    markdown = MarkdownIt("zero")
    markdown.enable(["blockquote", "fence", "heading", "list", "backticks", "emphasis", "escape"])
    markdown.block.ruler.at("paragraph", _line)
    markdown.inline.ruler.push("reference", _reference)
    markdown.add_render_rule("reference", _referred_to)
    markdown.add_render_rule("text", _words)
    # The page has its own two levels of heading.
    markdown.add_render_rule("heading_open", lambda *_: "<h3>")
    markdown.add_render_rule("heading_close", lambda *_: "</h3>\n")
    return markdown


_MARKDOWN = _build()
