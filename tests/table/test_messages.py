import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.table.messages import MESSAGE_LIMIT, Button, Message, parts, split
from bot.table.text import plain


@given(
    st.lists(st.tuples(st.sampled_from(["a", "a ", "```", ""]), st.integers(0, 900)), max_size=9)
)
def test_splitting_keeps_every_word_and_the_limit(runs):
    text = "\n".join(word * times for word, times in runs)
    pieces = split(text)
    assert all(len(piece) <= MESSAGE_LIMIT for piece in pieces)
    assert "".join("".join(pieces).split()) == "".join(text.split())


def test_a_table_in_a_code_block_is_not_cut_in_two():
    table = "```\n" + "a row\n" * 50 + "```"
    assert split("x" * 1900 + "\n" + table)[1] == table


def test_controls_go_on_the_last_part():
    first, last = parts(Message("word " * 500, rows=[[Button("Play", "play")]]))
    assert (first.rows, last.buttons) == ((), [Button("Play", "play")])


@pytest.mark.parametrize("text", ["@everyone", "<@123>", "<#1>", "<t:1:R>", "https://example.org"])
def test_plain_text_cannot_ping_or_link(text):
    assert text not in plain(text)


@given(st.text("*_~`|[]()<>#-+.1 \n\\a!"))
def test_plain_text_cannot_format(text):
    tokens = MarkdownIt().enable("strikethrough").parse(plain(text))
    inline = [child for token in tokens for child in token.children or ()]
    assert {token.type for token in tokens} <= {"paragraph_open", "inline", "paragraph_close"}
    assert "".join(child.content for child in inline) == " ".join(text.split())
