import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.table.text import plain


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
