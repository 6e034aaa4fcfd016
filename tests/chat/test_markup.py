import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.chat import layout
from bot.chat.markup import MESSAGE_LIMIT, parts, split, translated
from bot.table.messages import PICTURE, Button, Message, channel_link, mention, post_link, timestamp
from renders.picture import Picture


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


def test_the_tables_references_are_written_as_discords():
    text = f"{mention(1)} {channel_link(2)} {timestamp(3)} {post_link('it', 4, 5, 6)}"
    assert translated(text) == "<@1> <#2> <t:3:R> [it](https://discord.com/channels/4/5/6)"


@pytest.mark.parametrize(("sections", "length"), [(3, 50), (12, 50), (5, 1500), (2, 5000)])
def test_each_picture_stays_under_its_own_words_within_discords_limits(sections, length):
    words = [f"§{n} " + "word " * (length // 5) + f"{n}." for n in range(sections)]
    pictures = [Picture(b"", "map.jpg", str(n)) for n in range(sections)]
    pieces = parts(Message(f"\n{PICTURE}\n".join(words), pictures))
    shown = []
    for piece in pieces:
        sent = layout.to_send(piece)
        items = [] if "content" in sent else sent["view"].to_components()
        texts = [item["content"] for item in items if "content" in item]
        assert len("".join(texts)) <= 4000
        assert len({file.filename for file in sent["files"]}) == len(piece.pictures) <= 10
        for above, gallery in zip(items[::2], items[1::2], strict=True):
            [picture] = gallery["items"]
            assert above["content"].endswith(f" {picture['description']}.")
            shown.append(picture["description"])
    assert shown == [picture.alt for picture in pictures]
    assert sum(piece.text.count("word") for piece in pieces) == sections * (length // 5)
    assert len(pieces) == 1 or sections > 3 or length > 4000
