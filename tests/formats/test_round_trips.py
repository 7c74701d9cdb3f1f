"""What goes out comes back unchanged, and what comes in never crashes or crawls."""

import csv
import io
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stormtable.formats import intake, links, sharing
from stormtable.formats.sheets import spreadsheet, statblock
from stormtable.game.characters.character import (
    EMBLEMS,
    KIND_NAMES,
    Character,
    Hand,
    Power,
    Skill,
    Specialisation,
    Tool,
)
from stormtable.rules.arms import Boost, Ranges
from stormtable.rules.d20.damage import Health
from stormtable.rules.pool.damage import Damage
from stormtable.rules.pool.weapons import Formula
from stormtable.rules.skills import ATTRIBUTES, SKILLS
from tests.cases import FIXTURES
from tests.fuzz import TARGETS

score = st.integers(0, 99)
awkward = st.sampled_from(
    [
        "=1+1",
        "'@x",
        "-",
        "DEX 9",
        "a, b",
        'say "hi"',
        "<b>x</b>",
        "x (tech 3)",
        "Ünï 7",
        "A; Cosm: B",
        "'7",
        "Total",
        "Party average",
        "Skill Add Value",
        "x (damage 3)",
        "knife STR+3",
        "test",
        "reality (Aysle)",
        "Name",
    ]
)
names = (
    (awkward | st.text(st.characters(exclude_categories=["C", "Z"]) | st.just(" "), max_size=12))
    .map(lambda t: " ".join(t.split()))
    .filter(bool)
)


@st.composite
def characters(draw, system):
    attributes = st.sampled_from(ATTRIBUTES[system])
    kind = draw(st.sampled_from(list(KIND_NAMES)))
    skills = st.builds(Skill, names | st.sampled_from(list(SKILLS[system])), attributes, score)
    axioms = st.tuples(st.just("magic"), st.integers(0, 33)) | st.just((None, 0))
    boosts = st.builds(Boost, score, st.none() | score)
    damages = st.tuples(st.none() | score, st.none()) | st.tuples(st.none(), boosts)
    metres = st.lists(st.integers(0, 5000), min_size=4, max_size=4).map(sorted)
    tools = st.builds(
        lambda name, damage, axiom, *more: Tool(name, damage[0], *axiom, damage[1], *more),
        names,
        damages,
        axioms,
        st.none() | metres.map(lambda ends: Ranges(*ends[1:], least=ends[0])),
        st.none() | boosts,
    )
    adds = st.none() | st.integers(-9, 9)
    formulas = st.builds(lambda shock, n: Formula(shock, fixed_killing=n), adds, st.integers(1, 9))
    formulas |= st.builds(lambda shock, n: Formula(shock, n), adds, st.integers(-9, 9))
    if system == "pool":
        tools |= st.builds(lambda name, formula: Tool(name, formula=formula), names, formulas)
    cast = st.builds(Power, names, st.none() | st.integers(1, 10), st.just("") | names)
    tools |= st.builds(lambda tool, power: tool._replace(power=power), tools, cast)
    return Character(
        "",
        draw(names),
        {name: draw(score) for name in ATTRIBUTES[system]},
        kind,
        draw(st.sampled_from(["", "Aysle", "Narnia, north"])),
        0 if kind == "ord" else draw(score),
        draw(st.dictionaries(attributes, score, max_size=2)),
        tuple(draw(st.lists(skills, max_size=3, unique_by=lambda each: each.name))),
        draw(score),
        tuple(draw(st.lists(tools, max_size=2, unique_by=lambda each: each.name))),
        "\n".join(draw(st.lists(names | st.just(""), max_size=3))).strip(),
        draw(st.just("") | names),
        draw(st.builds(Health, score, score, st.booleans(), st.booleans()))
        if system == "d20"
        else Health(),
        draw(st.builds(Damage, score, score)) if system == "pool" else Damage(),
        draw(st.sampled_from([(), ("up", "disconnected")])),
        bubble=draw(score),
        hand=draw(st.builds(Hand, score, score, score)),
        specialisations=tuple(
            draw(
                st.lists(
                    st.builds(Specialisation, names, names, st.tuples(names), st.booleans()),
                    max_size=1,
                )
            )
        ),
        emblem=draw(st.none() | st.sampled_from(EMBLEMS)),
    )


parties = st.sampled_from(["d20", "pool"]).flatmap(
    lambda system: st.lists(characters(system), min_size=1, max_size=3)
)


def imported(text):
    return [found.character for found in intake.read_text(text).found]


@given(parties)
def test_stat_blocks(party):
    assert imported("\n".join(map(statblock.write, party))) == party


@given(parties)
def test_csv(party):
    text = spreadsheet.write_party(party, party[0].system)
    assert imported(text) == party
    cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


@given(characters("d20"), st.lists(names, min_size=1, max_size=2).map("\n".join))
def test_the_gamemasters_notes_go_out_only_when_asked_for(character, secret):
    knowing = character._replace(gm_notes=secret)
    assert statblock.write(knowing) == statblock.write(character)
    assert spreadsheet.write_party([knowing], "d20") == spreadsheet.write_party([character], "d20")
    assert imported(statblock.write(knowing, gm_notes=True)) == [knowing]
    assert imported(spreadsheet.write_party([knowing], "d20", gm_notes=True)) == [knowing]


@given(characters("d20"))
def test_sharing_links(character):
    shared = sharing.Shared(character._replace(id="a1"))
    assert sharing.read(links.parse(sharing.write(shared))) == shared


@pytest.mark.parametrize("name", ["book.txt", "party.csv", "torglike.txt", "roll20.json"])
def test_a_terminals_colour_codes_change_nothing(name):
    text = (FIXTURES / "characters" / name).read_text("utf-8")
    coloured = "".join(f"\x1b[1;32m\x1b[K{line}\x1b[0m\n" for line in text.splitlines())
    assert imported(coloured) == imported(text)


def test_an_emblem_that_is_none_of_ours_is_kept_as_a_note():
    (ada,) = imported("Name: Ada\nDEX 9, STR 9, TOU 9\nEmblem: a red lion")
    assert (ada.emblem, ada.notes) == (None, "Emblem: a red lion")


def test_csv_has_the_samples_layout():
    text = (FIXTURES / "characters/party.csv").read_text()
    assert spreadsheet.write_party(imported(text), "d20") == "\ufeff" + text.replace("\n", "\r\n")


def work_done(check, data):
    """Counts calls, of Python and of C, so that no clock is needed."""
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    sys.setprofile(count)
    try:
        check(data)
    finally:
        sys.setprofile(None)
    return calls


@pytest.mark.parametrize(
    "piece",
    [
        "DEX 9\n",
        "DEX 9 ",
        "a ",
        "a,",
        "a\n",
        "dodge 12, ",
        "(",
        "Name: x; ",
        "x 1\n\n",
        '"',
        "DEX,STR,TOU\n1,2,3\n",
    ],
)
@pytest.mark.parametrize("start", ["", "Ada\nDEX 9, STR 9, TOU 9\n", "#roll?"])
def test_work_grows_no_faster_than_the_input(start, piece):
    check = TARGETS["text"][0]
    small, large = (work_done(check, (start + piece * times).encode()) for times in (120, 480))
    assert large <= 4.4 * small
