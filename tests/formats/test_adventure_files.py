"""Adventures as Markdown: what is read, what is reported, and that an export reads back."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stormtable.content import files
from stormtable.formats.adventures import cast, detection, markdown, reading, writing
from stormtable.game.campaign import manuscripts
from stormtable.game.campaign.adventure import MOST_SCENES, PreparedRoll, Role
from stormtable.game.core.place import Place
from stormtable.game.core.state import Game, Table
from stormtable.game.fight.state import Band, TaskStep
from stormtable.rules.errors import Refusal
from tests.cases import FIXTURES
from tests.fuzz import check_adventure
from tests.game.campaign.support import ADVENTURE, Evening

EMPTY = Game(Table("t"))
BLOCK = "DEX 9, STR 10, TOU 9, PER 7, MIN 7, CHA 7, SPI 7"


def read(text):
    return reading.read(text, EMPTY)


def scene(body):
    found = read(f"# A\n## B\n{body}")
    (only,) = found.manuscript.scenes
    return only, found.notices


def outline(text):
    written = read(text).manuscript
    return written.title, [(act.title, [s.title for s in act.scenes]) for act in written.acts]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "# T\n## One\n### a\n#### deep\n### b\n## Two\n### c",
            [("One", ["a", "b"]), ("Two", ["c"])],
        ),
        ("# T\n## a\n#### deep\n## b", [("", ["a", "b"])]),
        ("# T\n### a\n## Two\n### b", [("", ["a"]), ("Two", ["b"])]),
        ("T\n===\n\na\n---\n\ntext\n\nb\n---", [("", ["a", "b"])]),
        ("# **T**\n## a\nA line above a rule\n---\n```\n## code\n```", [("", ["a"])]),
        ("# T\n## One\n### a\n## End\nPlace: Aysle", [("One", ["a"]), ("End", ["End"])]),
        (f"# T\n## a\n## Cast\n### Kell\n{BLOCK}\n### Ro\n{BLOCK}", [("", ["a"])]),
        ("```markdown\n# T\n## a\n```", [("", ["a"])]),
    ],
)
def test_the_headings_give_the_outline(text, expected):
    assert outline(text) == ("T", expected)


def test_without_a_title_no_act_is_mistaken_for_one():
    acts = [("One", ["a"]), ("Two", ["b"])]
    assert outline("## One\n### a\n## Two\n### b") == (reading.UNTITLED, acts)


@pytest.mark.parametrize(
    ("line", "field", "expected"),
    [
        ("PLACE: nile / NIPPON", "place", Place("Nile Empire", "Nippon Tech")),
        ("- **Place:** Orrorsh, pure", "place", Place("Orrorsh", pure=True)),
        ("1. __Place__: Nile and Nippon, Cant 2", "place", Place("Nile Empire", "Nippon Tech", 2)),
        ("*dramatic*: Yes.", "dramatic", True),
        ("Foes: six Troopers and an Ogre", "foes", (Band("Trooper", 6), Band("Ogre"))),
        ("Foes: Werewolves x2 (hidden),\nThug", "foes", (Band("Werewolf", 2, True), Band("Thug"))),
        ("Foes:\n- 2 Cultists\n- Dragon", "foes", (Band("Cultist", 2), Band("Dragon"))),
        ("People: Zora (Enemy); Tam", "people", (Role("Zora", "enemy"), Role("Tam"))),
        ("Roll: Find (DN 12)", "rolls", (PreparedRoll("find", 12),)),
        (
            "Roll: find 8, Perception 10",
            "rolls",
            (PreparedRoll("find", 8), PreparedRoll("PER", 10)),
        ),
        ("Roll: Room 3: find 9 (secret)", "rolls", (PreparedRoll("find", 9, "Room 3", True),)),
        ("Roll: tracking 9 in the rain", "rolls", (PreparedRoll("tracking", 9, "in the rain"),)),
    ],
)
def test_a_labelled_line_is_read_however_it_is_written(line, field, expected):
    found, notices = scene(line)
    assert (getattr(found, field), found.notes, notices) == (expected, "", ())


def test_a_task_takes_the_list_under_it_and_no_more():
    body = "- Chase: Run (3 rounds)\n  1. A: Over the wall: climbing 8\n  2. running 9\n\n- 2 doors"
    found, _ = scene(body)
    assert found.task.steps == (TaskStep("climbing", 8, "Over the wall"), TaskStep("running", 9))
    assert (found.task.name, found.task.rounds, found.task.is_chase) == ("Run", 3, True)
    assert found.notes == "- 2 doors"


@pytest.mark.parametrize(
    "text",
    [
        "Place: Atlantis",
        "Place: Nile / Nippon, pure",
        "Dramatic: perhaps",
        "Foes: 900 Thugs",
        "People: Zora (cross)",
        "Roll: find 1d6",
        "Roll: find -3",
        "Roll: for a random encounter",
        "Task: Open it\n- Knock politely",
        "Task: Open it\n" + "- find 8\n" * 5,
    ],
)
def test_a_line_that_is_not_understood_is_kept_and_reported(text):
    found, notices = scene(text)
    assert (found.notes, [each.line for each in notices]) == (text.strip(), [3])
    assert found._replace(notes="") == type(found)("B")


def test_a_second_place_and_a_misspelt_skill_are_reported():
    found, notices = scene("Place: Aysle\nPlace: Nile\nRoll: trackin 9")
    assert (found.place, found.notes) == (Place("Aysle"), "Place: Nile")
    assert [each.line for each in notices] == [4, 5] and "tracking" in notices[1].reason


@pytest.mark.parametrize(
    "block",
    [
        f"Kell\n{BLOCK}\nSkills: dodge +2",
        f"**Kell**\n\n{BLOCK}\n\n**Skills:** dodge +2",
        f"#### Kell\n{BLOCK}\n\nSkills:\n\n- dodge +2",
        f"```\nKell\n{BLOCK}\nSkills: dodge +2\n```",
        f"> **Kell**\n> {BLOCK}\n> Skills: dodge +2",
        "Kell\n" + BLOCK.replace(", ", "\n") + "\nSkills: dodge +2",
        "Kell\n\n|DEX|STR|TOU|PER|MIN|CHA|SPI|\n|-|-|-|-|-|-|-|\n|9|10|9|7|7|7|7|\n\n"
        "Skills: dodge +2",
    ],
)
def test_a_stat_block_leaves_the_notes_for_the_bestiary(block):
    notes = "It takes STR 10 or DEX 12 to get in."
    written = read(f"# A\n## B\n{notes}\n\n{block}\n\nHe runs.").manuscript
    (kell,) = written.stat_blocks
    assert (kell.name, kell.kind, kell.value("dodge"), kell.notes) == ("Kell", "ord", 11, "")
    assert written.scenes[0].notes == f"{notes}\n\nHe runs."


def test_stat_blocks_with_no_blank_line_between_them_are_told_apart():
    written = read(f"# A\n## B\nKell\n{BLOCK}\nPossibilities: 3\nRo\n{BLOCK}").manuscript
    assert [(b.name, b.possibilities) for b in written.stat_blocks] == [("Kell", 3), ("Ro", 0)]


def test_a_missing_foe_is_left_in_the_notes_or_given_a_stand_in():
    found = read(f"# A\n## B\nFoes: Kel, 2 Eels, Ghost, Thug\n\nKell\n{BLOCK}")
    assert cast.missing_foes(found, EMPTY) == ["Kel", "Eels", "Ghost"]
    written = cast.importing(found, EMPTY, {"Kel": "Kell", "Eels": "Pack raptor"}).manuscript
    assert written.scenes[0].foes == (Band("Kell"), Band("Eels", 2), Band("Thug"))
    assert [each.name for each in written.stat_blocks] == ["Kell", "Eels", "Thug"]
    assert written.scenes[0].notes == "Foes: Ghost"


@pytest.mark.parametrize("system", ["d20", "pool"])
def test_a_sample_has_every_kind_of_scene_and_exports_unchanged(system):
    text = files.text_of(f"sample-{system}.md")
    table = Evening(text, system)
    found = reading.read(text, table.game)
    assert (found.notices, cast.missing_foes(found, table.game)) == ((), [])
    talk, search, chase, fight, _ = found.manuscript.scenes
    assert talk.people and search.rolls and chase.task.is_chase
    assert fight.dramatic and fight.place.second and fight.task.rounds and fight.foes
    exported = writing.write(manuscripts.manuscript_of(table.game, *table.game.adventures))
    assert read(exported).manuscript == found.manuscript
    assert table.game == Evening(text, system).import_(exported).game


def test_an_adventure_for_the_other_system_is_refused_at_a_table_in_use():
    with pytest.raises(Refusal, match="Torglike"):
        reading.read(files.text_of("sample-pool.md"), Evening("").game)


@pytest.mark.parametrize(
    "text", ["# A\n## B\n" + "x" * 1_000_000, "# A\n" + "## B\n" * (MOST_SCENES + 1), "Just words."]
)
def test_too_much_or_no_scene_at_all_is_refused(text):
    with pytest.raises(Refusal, match=r"limit is|more than|no scenes"):
        read(text)


def test_html_stays_text_and_nothing_leads_to_another_address():
    notes = "<script>x</script> ![a](http://a.test/b.png) [c](http://c.test) <http://d.test>\n\n"
    passages = list(markdown.passages_in(notes + "> Say *this*\n> aloud.\n\n|a|\n|:-:|\n|b|"))
    page = "".join(each.html for each in passages)
    assert not any(each in page for each in ("<script", "<img", "<a", "style="))
    assert [each.aloud for each in passages] == ["", "Say this aloud.", ""]


def test_an_adventure_is_told_from_characters():
    assert all(map(detection.is_an_adventure, (ADVENTURE, "# A\n## B\nOnly notes.")))
    for path in (FIXTURES / "characters").rglob("*.*"):
        assert not detection.is_an_adventure(path.read_text(errors="replace")), path


_PIECES = [*ADVENTURE.splitlines(), "", "", "```", "---", "- ", "> ", "**", '"', ",", " (", "2 "]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.sampled_from(_PIECES), st.sampled_from(["\n", "\n", ""])), max_size=25)
)
def test_any_text_is_refused_or_else_can_be_played_and_exported(pieces):
    check_adventure(("# T\n## S\n" + "".join(map("".join, pieces))).encode())
