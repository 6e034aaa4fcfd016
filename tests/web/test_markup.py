import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import Markup

from bot.store.records import Member, Table
from bot.table.messages import channel_link, mention, post_link, timestamp
from bot.table.wording import one_line, plain
from bot.web.markup import html

PIECES = [*"<>&*_`[]()!#\\-+1. x\"'", "<b>", "&amp;", "<date:1>", "<person:7>", "](", "-# ", "```"]


@given(st.lists(st.sampled_from(PIECES), min_size=1).map("".join).filter(str.strip))
def test_a_persons_words_come_out_as_he_typed_them(words):
    page = html(plain(words))
    assert re.findall("<.*?>", page) == ["<p>", "</p>"]
    assert page.striptags().replace("\N{ZERO WIDTH SPACE}", "") == one_line(words)


def test_even_unescaped_markdown_makes_no_tag_link_or_picture():
    text = "<script>a</script> [b](https://c.test) ![d](e) <https://f.test> &#60;"
    assert html(text) == Markup("<p>{}</p>\n").format(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a\n-# b **c**", '<p>a</p><p class="small">b <strong>c</strong></p>'),
        ("- a\nb", "<ul><li>a</li></ul><p>b</p>"),
        ("> a\nb", "<blockquote><p>a</p></blockquote><p>b</p>"),
        ("# a\n```\n<b>\n```", "<h3>a</h3><pre><code>&lt;b&gt;</code></pre>"),
        (f"{post_link('step 3', 1, 2, 3)} in {channel_link(4)}", "<p>step 3 in a channel</p>"),
        (f"{mention(7)} and {mention(8)}", "<p>&lt;Ann&gt; and someone</p>"),
        (
            timestamp(86400, "date"),
            (
                '<p><time datetime="1970-01-02T00:00:00+00:00" data-style="date">'
                "Fri 02 Jan 00:00 UTC</time></p>"
            ),
        ),
    ],
)
def test_the_tables_markdown_reads_as_it_does_in_a_chat(text, expected):
    table = Table.model_construct(members=[Member(user=7, name="<Ann>")])
    assert html(text, table).replace("\n", "") == expected
