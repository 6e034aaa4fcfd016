"""Finding a scenario file, and reading it however it was saved."""

import codecs
import io
import random
import re
import unicodedata
import zipfile

import pytest

from scenarios import files
from scenarios.decoding import decode
from scenarios.mistakes import ScenarioError
from tests.scenarios.mutants import SAMPLES


def shout_keys(text):
    return re.sub(r"(?m)^\[[^\n#]+|^[\w.-]+ =", lambda found: found[0].upper(), text)


def shout_every_other_heading(text):
    lines = text.split("\n")
    return "\n".join(shout_keys(line) if n % 2 else line for n, line in enumerate(lines))


SAVINGS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "two BOMs": lambda text: codecs.BOM_UTF8 + text.encode("utf-8-sig"),
    "Windows line ends": lambda text: text.replace("\n", "\r\n").encode(),
    "Windows line ends, twice over": lambda text: text.replace("\n", "\r\r\n").encode(),
    "old Mac line ends": lambda text: text.replace("\n", "\r").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "DOS end of file": lambda text: text.encode() + b"\x1a",
    "Notepad's Unicode": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 without a BOM": lambda text: text.encode("utf-16-le"),
    "UTF-16 big-endian without a BOM": lambda text: text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "no-break spaces": lambda text: text.replace(" ", "\N{NO-BREAK SPACE}").encode(),
    "zero-width spaces": lambda text: text.replace(" =", "\N{ZERO WIDTH SPACE} =").encode(),
    "spaces at line ends": lambda text: text.replace("\n", " \t\n").encode(),
    "a code fence": lambda text: f"```toml\n{text}```\n".encode(),
    "format in quotes": lambda text: text.replace("format = 1", 'format = "1"').encode(),
    "keys in capitals": lambda text: shout_keys(text).encode(),
    "some keys in capitals": lambda text: shout_every_other_heading(text).encode(),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", SAMPLES)
def test_a_built_in_scenario_is_the_same_however_it_is_saved(name, saving, tmp_path):
    text = SAMPLES[name].replace('\ntitle = "', '\ntitle = "Léon’s — ', 1)
    path = tmp_path / "mine.toml"
    path.write_bytes(SAVINGS[saving](text))
    notes = []
    assert files.parse(files.read(str(path), notes.append)) == files.parse(text)
    assert len(notes) == (saving == "Windows-1252")


@pytest.mark.parametrize(
    ("words", "encoding"), [("Σπάρτη", "cp1253"), ("Спарта", "cp1251"), ("Sparta’s", "mac-roman")]
)
def test_the_author_of_a_file_in_another_code_page_is_told_how_it_was_read(words, encoding):
    notes = []
    decode(f"# {words}\n{SAMPLES['thebes-2p']}".encode(encoding, "replace"), notes.append)
    [note] = notes
    assert "read as Windows-1252" in note
    assert "save it as UTF-8" in note


def test_a_comment_that_names_an_encoding_is_only_a_comment():
    text = '# coding: cp1252\ntitle = "Léon"\n'
    assert decode(text.encode(), pytest.fail) == text


def word_document(text):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("word/document.xml", text)
    return buffer.getvalue()


MANGLINGS = {
    "Word document": word_document,
    "rich text": lambda text: b"{\\rtf1\\ansi " + text.encode(),
    "web page": lambda text: b"<!DOCTYPE html><pre>" + text.encode(),
    "curly quote": lambda text: re.sub(r'"([^"\n]+)"', r"“\1”", text).encode(),
    "cut short": lambda text: text.encode("utf-16")[:-1],
    "control code": lambda text: text.replace("title", "ti\x00tle").encode(),
    "not text": lambda text: random.Random(1).randbytes(len(text)),
    "empty": lambda text: codecs.BOM_UTF8 + b"\r\n# To do\r\n",
    "already given": lambda text: (text + text[text.index("\ntitle") :] * 2).encode(),
    "at most 256 KB": lambda text: text.encode() * 200,
}


@pytest.mark.parametrize("cause", MANGLINGS)
@pytest.mark.parametrize("name", SAMPLES)
def test_a_built_in_scenario_that_was_spoilt_is_refused_with_the_true_cause(name, cause):
    with pytest.raises(ScenarioError, match=cause):
        files.parse(decode(MANGLINGS[cause](SAMPLES[name]), pytest.fail))


def test_a_file_of_no_bytes_is_empty():
    with pytest.raises(ScenarioError, match="empty"):
        files.parse(decode(b"", pytest.fail))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("typed", ["300-spartans", "300 Spartans", "300"])
def test_an_id_is_forgiving_and_a_folder_of_that_name_does_not_hide_it(typed, folder):
    (folder / typed).mkdir()
    assert files.read(typed) == SAMPLES["300-spartans"]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("300-spatrans", "Did you mean 300-spartans?"),
        ("300-spartans.toml", "Did you mean the built-in scenario 300-spartans?"),
        ("lost.toml", "There is no file lost.toml."),
        ("drafts/lost", "There is no file drafts"),
        ("drafts", "drafts is a folder."),
        (".", "is a folder."),
        ("mine.toml", "Did you mean mine.toml.txt?"),
        ("mine", "Did you mean mine.toml.txt?"),
        ("", "Name the scenario."),
    ],
)
def test_a_scenario_that_is_not_there(typed, message, folder):
    (folder / "drafts").mkdir()
    (folder / "mine.toml.txt").touch()
    with pytest.raises(ScenarioError, match=re.escape(message)):
        files.read(typed)
