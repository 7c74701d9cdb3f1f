"""The examples of the first README, word for word. Today's README may change, and these may not."""

import pytest

from stormtable import Refusal, answer, read_characters

LINKS = {
    "#roll?cant=3&value=14&dn=18&dice=10,20,4": "Good success",
    "#roll?cant=3&value=14&dn=18": "23.5%",
    "#buyoff?cant=2&shock=5&wounds=2&knockout=KO": "Wounded, 5 shock",
    "#pool?dice=3,5,5,5,6,8,10": "Success: 3x5",
    "#zone?first=Nile&second=Nippon": "Cinematic",
    "#improve?from=4&to=7": "18 Possibilities",
}


@pytest.mark.parametrize("link", LINKS)
def test_a_link(player, link):
    assert LINKS[link] in player.open(link).text


def test_reading_a_character():
    (thug,) = read_characters("Thug: DEX 9, dodge 10; STR 10; TOU 10; PER 7; MIN 7; CHA 6; SPI 7")
    assert (thug["name"], thug["attributes"]["STR"], thug["skills"]) == ("Thug", 10, {"dodge": 1})


def test_a_refusal():
    with pytest.raises(Refusal) as refused:
        read_characters(b"%PDF-1.7")
    assert "PDF" in str(refused.value)


def test_the_example_that_the_second_release_added():
    assert answer("improve?from=4&to=7") == {"cost": "18", "steps": "5,6,7"}
