"""People's words stay words: they neither link nor lose what their script needs."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.table.wording import one_line, plain, shown
from rules.core import Roll

UNSEEN = "\u200b"


@pytest.mark.parametrize(
    "link",
    [
        "discord.gg/x",
        "DISCORD.GG/x",
        "(discord.com/invite/x)",
        "ptb.discordapp.com/invite/x",
        "discord.gift/x",
        "discord.new/x",
        "discord.com/channels/1/2",
        "discord.gg:443/x",
        "www.example.com",
        "https://example.com",
        "steam://run/1",
        "disc\u200bord.\u200dgg/x",
    ],
)
def test_nothing_links_by_itself(link):
    text = plain(f"join {link} now")
    assert not re.search(r"\w\.[a-z]|://", text, re.IGNORECASE)
    assert text.replace(UNSEEN, "") == re.sub("[\u200b\u200d]", "", f"join {link} now")


@pytest.mark.parametrize("text", ["war.toml", "1.5/2.5", "Use /gm rewind.", "e.g. Tegea"])
def test_ordinary_dots_and_slashes_are_left_alone(text):
    assert plain(f"So {text}") == f"So {text}"


@pytest.mark.parametrize(
    "name",
    [
        "👨\u200d👩\u200d👧",
        "🏳\ufe0f\u200d🌈",
        "🧑🏽\u200d🌾",
        "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
        "می\u200cخواهم",
        "ශ්\u200dරී",
        "അവന്\u200d",
        "\u06dd١٢",
    ],
)
def test_joiners_stay_where_they_shape_an_emoji_or_a_script(name):
    assert plain(f"A {name} B") == f"A {name} B"


@pytest.mark.parametrize(
    "hidden", ["\u200d", "\u200c\u200d\u200c", "\u202e", "\u2066", "\x00", "\U000e0041", "\ufeff"]
)
def test_whatever_only_hides_or_turns_text_goes(hidden):
    assert one_line(f"Gor{hidden}go") == "Gorgo"


def test_only_the_dice_that_the_gm_set_are_marked():
    assert shown(Roll(7, (3, 5))) == "🎲 #7 **3 + 5**"
    assert shown(Roll(7, (3, 5), True)) == "🎲 #7 **3 + 5** (set by the GM)"
    assert shown(Roll(7, (3, 5), True, (1,))) == "🎲 #7 **3** (set by the GM) + **5**"
    assert shown(Roll(7, (1, 2), True, (0,)), "ab", "") == "🎲 #7 **a** **b** (set by the GM)"


@pytest.mark.parametrize(
    "text", ["@everyone", "<@123>", "<#1>", "<t:1:R>", "<person:1>", "https://example.org"]
)
def test_plain_text_cannot_ping_or_link(text):
    assert text not in plain(text)


@given(st.text("*_~`|[]()<>#-+.1 \n\\a!"))
def test_plain_text_cannot_format(text):
    tokens = MarkdownIt().enable("strikethrough").parse(plain(text))
    inline = [child for token in tokens for child in token.children or ()]
    assert {token.type for token in tokens} <= {"paragraph_open", "inline", "paragraph_close"}
    assert "".join(child.content for child in inline) == " ".join(text.split())
