"""No stored name is ever lost, and each has a sample. `freeze.py` wrote the samples."""

import json
from zlib import crc32

import pytest

from stormtable.formats.saves import backup
from stormtable.formats.saves.codec import plain, typed
from stormtable.formats.saves.format_2.log_lines import OldEntry
from stormtable.game.characters.character import Power, Skill, Tool
from stormtable.game.characters.links.format_2_marks import mark
from stormtable.rules.arms import Boost, Ranges
from stormtable.rules.pool.weapons import Formula
from tests.cases import FIXTURES
from tests.formats.freeze import PICTURE
from tests.formats.frozen import FIRST, FROZEN, links, read, stored
from tests.formats.stored_names import STORED, every_choice, every_field, fields_set_in
from tests.live.support import Tab
from tests.support import Player

_HOW = "Add samples with `python -m tests.formats.freeze NAME`."
BACKUPS = sorted(
    [*FIXTURES.glob("format-2/*.stormtable.json"), *FROZEN.glob("*/*.stormtable.json")]
)


def samples(name):
    return [read(path) for path in sorted(FROZEN.glob(f"*/{name}"))]


def as_a_scene(encounter):
    return {
        "title": encounter["name"],
        "foes": encounter["bands"],
        "dramatic": encounter["dramatic"],
        "place": {"first": encounter["cosm"]} if encounter["cosm"] else None,
    }


def with_scenes(records):
    """Format 2's records, with a scene wherever they or their Undo steps have an encounter."""

    def edit_of_scenes(path, before, after, place):
        if path[0] != "encounters":
            return [path, before, after, place]
        assert len(path) == 2
        scenes = (each and as_a_scene(each) for each in (before, after))
        return [["scenes", path[1]], *scenes, place]

    renamed = {}
    for key, record in records.items():
        if key.startswith("encounters/"):
            record = as_a_scene(record)
        elif key.startswith("step/"):
            record = record | {"edits": [edit_of_scenes(*edit) for edit in record["edits"]]}
        renamed[key.replace("encounters", "scenes")] = record
    return renamed


def every_field_samples():
    """Each as its name, its type and its data. Format 2 had sentences where events are now."""
    for sample in samples("every-field.json"):
        is_format_2 = "text" in sample["entry"]
        if is_format_2:
            del sample["game"]["aftermath"], sample["game"]["news"]
            encounters = sample["game"].pop("encounters")
            sample["game"]["scenes"] = {key: as_a_scene(each) for key, each in encounters.items()}
        for name, data in sample.items():
            yield name, OldEntry if is_format_2 and name == "entry" else STORED[name], data


def check_records_kept(then, now):
    """The log of format 2 is compared by its words. Undo may reorder steps that do not touch."""

    def comparable(records):
        steps = [step for key, step in records.items() if key.startswith("step/")]
        lines = [line for key, page in records.items() if key.startswith("log/") for line in page]
        rest = {key: each for key, each in records.items() if not key.startswith(("step/", "log/"))}
        if is_format_2:
            lines = [
                (
                    (line.get("as_written") or line)["text"],
                    line["amount"],
                    line["at"],
                    line["undone"],
                )
                for line in lines
            ]
            del rest["aftermath"]
        edits = {
            step["command"]: [edit for edit in step["edits"] if edit[0] != ["aftermath"]]
            for step in steps
        }
        return {"lines": lines, "steps": edits, **rest}

    is_format_2 = "text" in then["log/0"][0]
    check_kept(comparable(with_scenes(then) if is_format_2 else then), comparable(now))


def check_kept(then, now, where=""):
    """All that was written then is written now, perhaps beside fields that are new."""
    if isinstance(then, dict):
        assert then.keys() <= now.keys(), where
        for key in then:
            check_kept(then[key], now[key], f"{where}/{key}")
    elif isinstance(then, list):
        assert len(then) == len(now), where
        for at, pair in enumerate(zip(then, now, strict=True)):
            check_kept(*pair, f"{where}/{at}")
    elif not where.endswith("/pool-stagger"):  # Its old default is changed on purpose.
        assert then == now, where


def test_no_field_is_renamed_or_removed():
    for name, kind, data in every_field_samples():
        check_kept(data, json.loads(json.dumps(plain(typed(kind, data)))), name)


def test_every_field_has_a_sample():
    values = [typed(kind, data) for _, kind, data in every_field_samples()]
    assert every_field() - {*fields_set_in(tuple(values))} == set(), _HOW


def test_the_choices_are_just_those_that_have_a_sample():
    def pairs(*samples):
        return {(name, word) for each in samples for name in each for word in each[name]}

    today, frozen = pairs(every_choice()), pairs(*samples("choices.json"))
    assert frozen - today == set(), "These were stored, and must still be read."
    assert today - frozen == set(), _HOW


@pytest.mark.parametrize("path", BACKUPS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_backup_loses_nothing_even_when_all_is_undone_and_redone(path):
    player = Player().receive(path.read_bytes()).press("restore").open("#fight")
    journal, done = player.app.journal, player.app.journal.done
    for _ in range(done):
        player.tap("Undo")
    assert not journal.can_undo
    for _ in range(done):
        player.tap("Redo")
    check_records_kept(read(path)["records"], json.loads(backup.write(journal))["records"])


@pytest.mark.parametrize("system", ["d20", "pool"])
def test_a_saved_campaign_is_whole(system):
    gm = stored(system)
    game, juno = gm.game, gm.sheet("Juno")
    kept = json.loads(backup.write(gm.app.journal))["records"]
    check_records_kept(read(FIRST / f"{system}.stormtable.json")["records"], kept)
    assert "sharing" not in kept
    assert (game.table.story.title, game.table.story.act) == ("The Glass Storm", 2)
    assert game.cosm("Moonside").laws == "Nothing falls."
    assert (juno.picture, juno.gm_notes) == (PICTURE, "She is followed.")
    assert juno.tools[-1].power == Power("reality", 5, "It itches.")
    assert (gm.sheet("Ibis").emblem, len(game.party)) == ("anchor", 4)  # The fifth is benched.
    assert game.combatants[gm.id("Trooper 1")].is_shown
    assert gm.tap("Redo").log[-1] == "Taken back."


@pytest.mark.parametrize("system", ["d20", "pool"])
@pytest.mark.parametrize("folder", sorted(FROZEN.iterdir()), ids=lambda folder: folder.name)
def test_the_storage_the_seat_and_the_links_of_every_release_open(folder, system):
    gm, its_links = stored(system, folder), links(system, folder)
    kept = json.loads(backup.write(gm.app.journal))["records"]
    check_records_kept(read(folder / f"{system}.stormtable.json")["records"], kept)
    assert Tab(gm.evening, its_links["seat"]).soon().app.seat.hero
    assert (
        Player(its_links["character"]).tap("Add to").sheet("Juno").notes == "Owes the Ibis a hat."
    )
    assert Player(its_links["setup"]).press("update").game.cosm("Moonside").cant == 5


def test_a_seats_link_still_leads_to_the_die_that_was_paid_for():
    gm = stored("d20")
    juno = Tab(gm.evening, links("d20")["seat"]).soon()
    assert juno.player.link.relay[1:] == ("ann", "p&q")
    assert "Trooper 2" not in juno.text
    gm.play("Do not counter")
    assert "3 + 15" in juno.soon().throw(15).soon().text


def test_a_seats_link_still_leads_to_the_d6s_that_were_paid_for():
    gm = stored("pool")
    juno = Tab(gm.evening, links("pool")["seat"]).soon()
    gm.play("Do not counter")
    assert "Roll 7d6" in juno.soon().text


@pytest.mark.parametrize("system", ["d20", "pool"])
def test_the_links_of_a_character_and_a_set_up(system):
    juno = Player(links(system)["character"]).tap("Add to").sheet("Juno")
    assert juno == stored(system).sheet("Juno")._replace(picture="", gm_notes="")
    game = Player(links(system)["setup"]).press("update").game
    assert (game.table.system, game.cosm("Moonside").laws) == (system, "Nothing falls.")


def test_a_change_to_a_tool_that_overruled_another_is_still_taken_without_a_question():
    """The gamemaster made the pistol's damage 16. The player took that, made it 17, and sent it."""
    sample = read(FIXTURES / "format-2/overruled-tool.json")
    gm = Player().receive(json.dumps(sample["gamemaster"]).encode()).press("restore")
    assert "keep:" not in gm.open(sample["link"]).markup
    assert gm.tap("Update").sheet("Juno").tool("service pistol").damage == 17


@pytest.mark.parametrize(
    ("part", "text"),
    [
        (Skill("find", "PER", 2), "Skill(name='find', attribute='PER', adds=2)"),
        (
            Tool("é", None, "tech", 3, Boost(1, 9), Ranges(2, 3, 4, 1), None, Formula(1, 2)),
            r"Tool(name='\xe9', damage=None, axiom='tech', level=3, "
            "muscle=Boost(adds=1, maximum=9), ranges=Ranges(short=2, medium=3, long=4, least=1), "
            "armour=None, formula=Formula(shock=1, killing=2, fixed_shock=0, fixed_killing=0))",
        ),
        (
            Tool("hex", power=Power("faith")),
            "Tool(name='hex', damage=None, axiom=None, level=0, muscle=None, ranges=None, "
            "armour=None, formula=None, power=Power(skill='faith', difficulty=None, notes=''))",
        ),
    ],
)
def test_a_new_field_changes_no_stored_mark(part, text):
    assert mark(part, {"t": 1}) == crc32(f"({text}, [('t', 1)])".encode())
