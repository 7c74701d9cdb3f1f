"""Generated characters under generated damage: each is read rightly, or the reader says so."""

import json
import random
import re
from contextlib import suppress

import pytest

from stormtable import read_characters
from stormtable.formats import intake, summary
from stormtable.rules.errors import Refusal
from stormtable.rules.skills import D20_ATTRIBUTES, SKILLS

NAMES = ("Corin Vale", "Mirabel Osk", "Teodor Lisk", "Yara Penhallow")


def invented(luck):
    scores = {name: luck.randint(7, 13) for name in D20_ATTRIBUTES}
    skills = {
        name: luck.randint(1, 4) for name in [*luck.sample(sorted(SKILLS["d20"]), 5), "reality"]
    }
    return {
        "name": luck.choice(NAMES),
        "attributes": scores,
        "skills": skills,
        "possibilities": luck.randint(1, 20),
        "armour": 0,
    }


def values(hero, under=None):
    return ", ".join(
        f"{name} {hero['attributes'][SKILLS['d20'][name]] + adds}"
        for name, adds in hero["skills"].items()
        if under in (None, SKILLS["d20"][name])
    )


def adds(hero):
    return ", ".join(f"{name} +{adds}" for name, adds in hero["skills"].items())


def as_in_a_book(hero):
    lines = [hero["name"]]
    for name, score in hero["attributes"].items():
        lines += filter(None, (f"{D20_ATTRIBUTES[name].upper()} {score}", values(hero, name)))
    return "\n".join([*lines, f"Possibilities: {hero['possibilities']}"])


def in_short(hero, skills=adds):
    scores = ", ".join(f"{name} {score}" for name, score in hero["attributes"].items())
    return (
        f"{hero['name']}\n{scores}\nSkills: {skills(hero)}\nPossibilities: {hero['possibilities']}"
    )


def as_a_table(hero):
    header = ["Name", *hero["attributes"], "Possibilities", "Skills"]
    row = [hero["name"], *hero["attributes"].values(), hero["possibilities"], adds(hero)]
    return "\n".join(" | ".join(map(str, cells)) for cells in (header, row))


LAYOUTS = (as_in_a_book, in_short, lambda hero: in_short(hero, values), as_a_table)


def somewhere(pattern, *replacements):
    """Damage to one place after the name. `{}` stands for what was there."""

    def damage(text, luck):
        start = re.search("|".join(NAMES), text).end() + 1
        found = list(re.compile(pattern, re.MULTILINE).finditer(text, start))
        if not found:
            return text
        place, new = luck.choice(found), luck.choice(replacements)
        new = new(place[0]) if callable(new) else new.replace("{}", place[0])
        return text[: place.start()] + new + text[place.end() :]

    return damage


NUMBER, WORD = r"\+?\b\d+\b", r"\b[A-Za-z]{5,}\b"
MENDABLE = {
    "emphasis": somewhere(
        f"{NUMBER}|{WORD}", "**{}**", "<b>{}</b>", "[i]{}[/i]", "'''{}'''", "`{}`"
    ),
    "a link": somewhere(WORD, "[{}](page7.md)", "[[{}]]", '<a href="/p/12">{}</a>'),
    "struck out": somewhere(NUMBER, "~~6~~ {}", "<del>6</del> {}", "[s]6[/s] {}", "6 -> {}"),
    "a footnote": somewhere(NUMBER, "{}¹", "{}²", "{}*", "{}[1]", "{}<sup>3</sup>", "{}[^2]"),
    "a split word": somewhere(WORD, lambda w: f"{w[0]} {w[1:]}", lambda w: f"{w[:2]} {w[2:]}"),
    "a ligature": somewhere("fi|fl", lambda pair: {"fi": "ﬁ", "fl": "ﬂ"}[pair]),
    "a hard space": somewhere(" ", "\u00a0"),
}
BREAKS = {
    "a wrapped line": somewhere(r"(?<=[a-z,]) ", "\n"),
    "a hyphen": somewhere(r"\b[a-z]{6,}\b", lambda w: f"{w[:3]}-\n{w[3:]}"),
    "a page": somewhere(
        r"(?<=[a-z,]) |\n", "\n47\nThe Salt Road\n", "\n\nPage 12\n\n", "\n- 8 -\n"
    ),
}
OTHERS = {
    "a typo": somewhere(WORD, lambda w: w[:2] + w[3:], lambda w: w[:2] + w[3] + w[2] + w[4:]),
    "a glued digit": somewhere(r"(?<![+\d])\d+\b(?=[,\n])", "{}1", "{}2"),
    "a split number": somewhere(r"\b1\d\b", " ".join),
    "a stray number": somewhere(NUMBER, "47 {}", "{} 47", "{} (47)", "{}, 47"),
    "a lost number": somewhere(NUMBER, ""),
    "a letter for a digit": somewhere(r"\b1\d\b", lambda n: "l" + n[1], lambda n: n[0] + "O"),
    "a lost comma": somewhere(",", ""),
    "a garbled word": somewhere(WORD, "xqzt", "q#z"),
}


def facts_of(found):
    facts = summary.of(found)
    return {key: facts[key] for key in ("name", "attributes", "skills", "possibilities", "armour")}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_sound_text_gives_no_notice_and_every_number_is_marked_as_taken(layout):
    """Without this, a reader that always said something would pass the tests below."""
    luck = random.Random(1)
    for _ in range(40):
        hero = invented(luck)
        (found,), notices = intake.read_text(layout(hero))
        assert (facts_of(found), notices, found.notices) == (hero, (), ())
        assert not [text for text, use in found.source if use != "taken" and re.search(r"\d", text)]


@pytest.mark.parametrize("kind", MENDABLE | BREAKS)
def test_damage_that_loses_nothing_is_mended(kind):
    luck = random.Random(kind)
    for _ in range(80):
        hero = invented(luck)
        layout = luck.choice(LAYOUTS[:-1] if kind in BREAKS else LAYOUTS)
        text = (MENDABLE | BREAKS)[kind](layout(hero), luck)
        assert [facts_of(each) for each in intake.read_text(text).found] == [hero], text


@pytest.mark.parametrize("seed", range(5))
def test_no_misreading_is_silent(seed):
    luck, damages = random.Random(seed), [*(MENDABLE | BREAKS | OTHERS).values(), *OTHERS.values()]
    for _ in range(120):
        hero = invented(luck)
        text = luck.choice(LAYOUTS)(hero)
        for damage in luck.sample(damages, luck.choice((1, 1, 2, 3))):
            text = damage(text, luck)
        with suppress(Refusal):
            found, notices = intake.read_text(text)
            is_right = [facts_of(each) for each in found] == [hero]
            assert is_right or notices or any(each.notices for each in found), text


SCORES = "DEX 11, STR 9, TOU 8, PER 10, MIN 12, CHA 7, SPI 9"
ATTRIBUTES = {name: int(score) for name, score in map(str.split, SCORES.split(", "))}
HERO = {"attributes": ATTRIBUTES, "skills": {"stealth": 2, "reality": 1}, "possibilities": 6}


def block(scores=SCORES, skills="stealth +2, reality +1", points="Possibilities: 6", more=""):
    return f"Corin Vale\n{scores}\nSkills: {skills}\n{points}\n{more}"


def armoured(toughness):
    return block(SCORES.replace("TOU 8", f"TOU {toughness}"))


@pytest.mark.parametrize(
    ("text", "differences"),
    [
        (block(more="Armour 11"), {"armour": 3}),
        (block(more="Armour: 11 (mail)"), {"armour": 3}),
        (block(more="Armour: +11"), {"armour": 11}),
        *((armoured(t), {"armour": 3}) for t in ("11 (8 bare)", "8+3", "8 (+3)", "11 (incl. +3)")),
        (block(re.sub(r"(\w+) (\d+),?", r"\2 \1", SCORES), "+2 stealth, +1 reality"), {}),
        (block(re.sub(r" (\d)", r"-\1", SCORES), "stealth-13 / reality-10", "PP-6"), {}),
        (block(points="Possibilities at start: 10\nPossibilities left: 6"), {}),
        (block(points="Possibilities: 10 (6 left)"), {}),
        (block(points="Possibilities spent: 4\nPossibilities: 6"), {}),
        (block(more="Corruption 14\nHorror Rating 2\nMagic 7, Social 21, Spirit 9, Tech 23"), {}),
        (block(skills="\nDEX skills: stealth 13\nSpirit: reality 10"), {}),
        (block(skills="science - optics 14"), {"skills": {"science (optics)": 2}}),
        (
            block(SCORES.replace("STR 9", "STR 3"), "lifting 4, stealth 2, reality 1"),
            {"attributes": ATTRIBUTES | {"STR": 3}, "skills": HERO["skills"] | {"lifting": 4}},
        ),
        (
            block(skills="stealth +2", points="Possibilities: 0"),
            {"kind": "ord", "possibilities": 0, "skills": {"stealth": 2}},
        ),
        (block(points="Possibilities: n/a"), {"possibilities": 10}),
        (
            "Name,Tech,Social,Spirit,DEX,STR,TOU,PER,MIN,CHA,SPI,PP,Skill,Value\n"
            "Corin Vale,23,20,21,11,9,8,10,12,7,9,6,stealth,13\n,,,,,,,,,,,,reality,10",
            {},
        ),
        (
            block("{|\n! DEX\n! STR !! TOU !! PER !! MIN !! CHA !! SPI\n|-\n| 11 || 9 || 8 || 10\n"
                  '| align="left" | 12 || 7 || 9\n|}'),
            {},
        ),
        (
            block("<table><tr><th>" + "<th>".join(ATTRIBUTES)
                  + "\n<tr><td>11<td>9<td>8<td>10<td>12<td>7<td>9</table>"),
            {},
        ),
    ],
)  # fmt: skip
def test_other_ways_to_say_it(text, differences):
    (read,) = read_characters(text)
    wanted = HERO | {"name": "Corin Vale", "kind": "hero", "armour": 0} | differences
    assert {key: read[key] for key in wanted} == wanted


@pytest.mark.parametrize(
    "text",
    [
        "Weapon | Adds | Max\nhatchet | 4 | 18\nrifle | 17",
        "| Weapon | Tech | Damage |\n| hatchet | | STR+4 |\n| rifle | | 17 |",
        "Weapon Damage Max\nhatchet 4 18\nrifle 17",
        "Weapon Damage Max\nhatchet +4 18\nrifle 17",
        "Weapons: hatchet 4/18, rifle (17)",
        "Gear: rifle, damage 17, range 5-100/500/2k. Hatchet, damage 4, max 18.",
        "Gear: rifle damage 17 hatchet damage STR+4",
    ],
)
def test_no_weapon_is_lost_or_taken_for_armour(text):
    (read,) = read_characters(block(more=text))
    dealt = {tool["name"].lower(): tool["damage"] for tool in read["tools"]}
    assert (dealt, read["armour"]) == ({"hatchet": 13, "rifle": 17}, 0)


@pytest.mark.parametrize(
    "text", [armoured(21), block(skills="stealth 47"), block(skills="basket weaving +2")]
)
def test_what_the_game_does_not_know_is_a_question(text):
    (found,) = intake.read_text(text).found
    assert len(found.questions) == 1
    assert found.questions[0] in found.notices


def test_roll20s_shock_goes_to_the_state():
    attribs = [{"name": "DEX", "current": 9}, {"name": "Shock", "current": "3"}]
    (found,) = intake.read_text(json.dumps({"name": "Corin", "attribs": attribs})).found
    assert (found.character.health.shock, found.character.notes) == (3, "")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('// exported on Monday\n{"attribs": []}', "comment on line 1"),
        ('{"bio": "http://a.example",\n/* old */ "attribs": []}', "comment on line 2"),
        ("Corin\nDEX 9, STR 8", "only DEX and STR"),
        ("Name,DEX,STR,TOU", "no row of scores"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        intake.read_text(text)


def test_a_total_for_a_skill_that_nobody_has_heard_of_is_a_question():
    block = "Corin\nDEX 10 STR 8 TOU 9 PER 11 MIN 10 CHA 9 SPI 9\nSkills: dodge 12, hacking 13"
    (found,) = intake.read_text(block).found
    assert (found.character.value("hacking"), len(found.questions)) == (13, 1)


def test_a_split_number_does_not_make_two_characters_of_one():
    hero = invented(random.Random(2))
    text = re.sub(r"STRENGTH \d+", "STRENGTH 1 2", as_in_a_book(hero))
    (found,) = intake.read_text(text).found
    assert found.character.name == hero["name"]
    assert [notice for notice in found.notices if "STRENGTH 1 2" in notice]


def test_a_name_that_is_also_the_title_of_a_column():
    assert read_characters(f"Name: Max\n{SCORES}")[0]["name"] == "Max"


def test_a_number_of_armour_does_not_open_a_list():
    (read,) = read_characters(block(more="Armour: 2\nlikes tea"))
    assert (read["armour"], read["notes"]) == (2, "likes tea")


def test_dice_may_be_written_with_their_sides():
    (found,) = intake.read_text("Sefa\nBody 4d10, Coordination 3d10, Sense 2d10\nvigor 2d10").found
    assert (found.character.value("vigor"), found.character.notes) == (6, "")
