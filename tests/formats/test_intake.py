"""What a paste or a file is taken for, and the limits on it."""

import io
import zipfile

import pytest

from stormtable.formats import intake, links
from stormtable.rules.errors import Refusal

BLOCK = "Ada\nDEX 9, STR 9, TOU 9\n"
ROLL, SHARE = "#roll?value=14&dice=10,4", "#share?data=eJy-r_Vg&v=1"


@pytest.mark.parametrize("link", [ROLL, SHARE])
@pytest.mark.parametrize(
    "text",
    [
        "Here you go: https://example.org/storm/{}",
        "[19:02] Sam: https://example.org/{}, have fun!",
        "My hero (https://example.org/{}).\nSee you on Friday",
        "[my hero](https://example.org/{})",
        'Open "{}" please',
        "<https://example.org/{0}> or else {0}",
    ],
)
def test_a_link_among_words(text, link):
    assert intake.read_text(text.format(link)) == links.parse(link)


def test_a_sharing_link_that_mail_has_broken():
    assert intake.read_text("Hello\n" + SHARE.replace("r_", "r\n_")) == links.parse(SHARE)


def test_two_links_are_not_guessed_between():
    with pytest.raises(Refusal, match="2 links"):
        intake.read_text(f"{ROLL} and {SHARE}")


def test_a_link_in_a_stat_block_is_a_note():
    (found,) = intake.read_text(f"{BLOCK}Notes: see {ROLL}").found
    assert found.character.notes == f"see {ROLL}"


@pytest.mark.parametrize(
    ("part", "advice"),
    [
        ("word/document.xml", r"a \.docx file. Open it, copy the stat block"),
        ("xl/workbook.xml", r"an \.xlsx file. Save the sheet as CSV"),
        ("hero.txt", r"\.zip file. Copy the stat block or the cells"),
    ],
)
def test_advice_fits_the_file(part, advice):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(part, "")
    with pytest.raises(Refusal, match=advice):
        intake.read_file(data.getvalue())


@pytest.mark.parametrize("name", ["Märta", "Zoë Brontë", "José Núñez", "Søren", "Jürgen Groß"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_short_file_is_read_rightly_with_a_notice_unless_it_is_unicode(name, encoding):
    contents = intake.read_file(BLOCK.replace("Ada", name).encode(encoding))
    assert contents.found[0].character.name == name
    assert bool(contents.notices) == (encoding == "cp1252")


def test_bytes_that_are_no_text_are_refused():
    with pytest.raises(Refusal, match="not text"):
        intake.read_file(bytes(range(256)))


def test_the_limit_counts_bytes():
    with pytest.raises(Refusal, match="1 MB"):
        intake.read_text(BLOCK + "я" * 500_000)


@pytest.mark.parametrize("blank", ["\n", " \n", "\r\n", ",,,\n"])
@pytest.mark.parametrize("text", [BLOCK, "Name,DEX,STR,TOU\nAda,9,9,9\n"])
@pytest.mark.slow
def test_blank_lines_are_no_limit(text, blank):
    padding = blank * (400_000 // len(blank))
    (found,) = intake.read_text(padding + text + padding).found
    assert (found.character.name, found.character.notes) == ("Ada", "")


def test_too_many_lines():
    with pytest.raises(Refusal, match="60,000 lines"):
        intake.read_text("a\n" * 60_001)
