"""Each parser as a function of any bytes, for the property tests and for `make fuzz`.

`python -m tests.fuzz [TARGET ...] [SECONDS]` fuzzes those targets, or all, with atheris.
What is read must also be fit to play on, so each target goes on to draw some screens.
"""

import base64
import gc
import random
import re
import subprocess
import sys
import tempfile
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import FunctionType

from stormtable.content import files
from stormtable.formats import intake
from stormtable.formats.adventures import cast, markdown, reading, writing
from stormtable.formats.saves.codec import move_to_json
from stormtable.game.campaign import manuscripts
from stormtable.game.campaign.scenes import StartScene
from stormtable.game.cards import hands
from stormtable.game.characters import improvement, reality
from stormtable.game.core import ledger
from stormtable.game.core.commands import Undo
from stormtable.game.core.journal import Journal
from stormtable.game.core.state import Game, Table
from stormtable.game.core.trial import game_after
from stormtable.game.core.validation import check_game
from stormtable.game.systems.readying import ReadyRoll
from stormtable.live import messages
from stormtable.live.messages import Order, Reply, SeatCall
from stormtable.live.player_view import Views
from stormtable.live.seats import topic
from stormtable.rules.errors import Refusal
from stormtable.rules.pool.sets import Set
from stormtable.ui.router import VIEWS
from stormtable.ui.view import CHOICES
from tests.cases import CASES, FIXTURES
from tests.formats import frozen
from tests.game.campaign.support import ADVENTURE
from tests.live.support import Evening, Tab
from tests.support import MemoryHost, Player

_SYSTEMS = ("d20", "pool")
_WORD = re.compile(rb"-?\w+|\[\]|\{\}")
_ODD = b"0,-1,1,2,21,100,99999999999,1.5,null,true,[],[0],{},%00,%ff,\xc2\xb2,".split(b",")


def swapped(data, dice):
    """With a word or a number in the place of another, so that JSON often stays JSON."""
    words = list(_WORD.finditer(data))
    values = [word for word in words if not re.match(rb'\\?":', data[word.end() :][:3])]
    if not values:
        return data
    old, other = dice.choice(values), dice.choice(values)[0]
    return data[: old.start()] + dice.choice((other, dice.choice(_ODD))) + data[old.end() :]


def check_file(data):
    try:
        contents = intake.read_file(data)
    except Refusal:
        return "refused"
    if isinstance(contents, Journal):
        player = Player().receive(data).press("restore")
        for view in ("fight", "roll", "pool", "buyoff", "table", "log", "zone", "bestiary"):
            player.open(f"#{view}").push(
                player.button("Undo" if view in ("roll", "pool") else "Redo")
            )
    return "read"


@cache
def _reader():
    return Player()


def _imported(text):
    empty = Game(Table("t"))
    found = reading.read(text, empty)
    game = check_game(game_after(empty, cast.importing(found, empty, {})))
    return game, manuscripts.manuscript_of(game, *game.adventures)


def check_adventure(data):
    """What the preview accepts can be imported, and its export then imports back unchanged."""
    text = data.decode(errors="replace")
    try:
        reading.read(text, Game(Table("t")))
    except Refusal:
        return "refused"
    game, written = _imported(text)
    for key, scene in list(game.scenes.items())[:5]:
        list(markdown.passages_in(scene.notes))
        with suppress(Refusal):
            check_game(game_after(game, StartScene(key)))
    assert _imported(writing.write(written))[1] == written
    return "read"


def check_link(data):
    return "refused" if _reader().open(data.decode(errors="replace")).alerts else "read"


def check_shared(data):
    """Past the compression, which a fuzzer would never get through. The first byte is `v`."""
    packed = base64.urlsafe_b64encode(zlib.compress(data[1:])).rstrip(b"=")
    return check_link(b"#share?data=" + packed + b"&v=" + data[:1])


def check_seat_link(data):
    tab = Tab(Evening(), f"#seat?{data.decode(errors='replace')}").soon()
    if tab.app.seat is None:
        return "refused"
    assert tab.player.link == tab.reloaded().player.link
    return "read"


def check_typed(data):
    """A view, one of its fields and the text for it, a line each; then the view's buttons."""
    view, name, text = [*data.decode(errors="replace").split("\n", 2), "", ""][:3]
    player = Player("#table").tap("Add example party")
    if (view, name) not in _fields():
        return "refused"
    player.open(f"#edit?who={player.id('Juno')}" if view == "edit" else f"#{view}")
    player.router.type(name, text)
    for action in dict.fromkeys(each.do for each in player.settled().buttons):
        if action.startswith(("save-", "typed-", "add-", "award", "minutes")):
            player.press(action)
    return "refused" if player.alerts else "read"


@cache
def _fields():
    """Those that take text. A checkbox or a menu can give only what it offers."""
    router = Player().router
    return [
        (view, name)
        for view, path in VIEWS.items()
        for name, field in router.view_at(path).fields.items()
        if not isinstance(field, CHOICES)
    ]


def _typed():
    texts = ("12+2", "3x8 2x5", "STR+6/20", "3-15/40/100", "W+1 shock, W-2 killing", "1.5 km", "KO")
    return [f"{view}\n{name}\n{text}".encode() for view, name in _fields() for text in texts]


def _juno_may_roll(system):
    gm = frozen.stored(system).play("Do not counter")
    return gm, gm.id("Juno"), gm.app.shared.sharing.seats[gm.id("Juno")]


def check_call(data):
    """The JSON inside the compression, from Juno's seat. The first byte chooses the table."""
    gm, _, seat = _juno_may_roll(_SYSTEMS[data[:1] == b"1"])
    entries = len(gm.app.journal.log)
    gm.evening.publish(topic(seat.key, "table"), seat.key, zlib.compress(data[1:]))
    assert gm.soon().app.journal.is_balanced()
    return "read" if len(gm.app.journal.log) > entries else "refused"


def _views(gm):
    return Views(gm.app.journal, gm.app.shared.sharing)


def _opened(message):
    return zlib.decompress(messages.pack(MemoryHost.version, message))


def _calls():
    for number, system in enumerate(_SYSTEMS):
        gm, juno, seat = _juno_may_roll(system)
        view = gm.seat("Juno").player.view
        prompt = view.seat.prompt
        step = improvement.next_step(gm.game, gm.sheet("Juno"), "reality")
        moves = (
            *(ReadyRoll(juno, "reality", "hex"), improvement.Improve(juno, "reality", step)),
            *(ledger.SpendByHand(juno), reality.RaiseBubble(juno), hands.Refill(juno), Undo()),
            hands.CountCard(juno, "ordinary", 1),
        )
        for order in (
            *(Order(choice=each.id) for each in view.choices),
            *(Order(faces=(15,)), Order(faces=(1, 2, 3, 3, 3, 5, 6)), Order(sets=(Set(3, 4),))),
            *(Order(move=move_to_json(move)) for move in moves),
        ):
            sent = order._replace(id="o", serial=seat.receipts[-1].serial + 1, about=prompt.about)
            yield b"%d" % number + _opened(
                SeatCall("n", 1, era=gm.app.shared.sharing.era, order=sent)
            )


def check_reply(data):
    """The JSON inside the compression, to a seat that has no view yet."""
    tab = Tab(Evening(), frozen.links("d20")["seat"]).soon()
    key = tab.player.link.key
    tab.evening.publish(topic(key, "seat"), key, zlib.compress(data))
    if tab.soon().player.view is None:
        return "refused"
    for view in ("sheet", "improve", "reference", "roll", "seat"):
        tab.open(f"#{view}")
    for button in tab.buttons[::4]:
        if button in tab.buttons:
            tab.push(button)
    return "read"


def _replies():
    for system in _SYSTEMS:
        gm, juno, _ = _juno_may_roll(system)
        for hero in (juno, gm.id("Ibis"), ""):
            yield _opened(Reply(9, (), _views(gm).for_seat(hero)))


def _files(pattern):
    return [path.read_bytes() for path in sorted(FIXTURES.glob(pattern))]


def _links(form):
    files = sorted(FIXTURES.glob("**/*links.json"))
    links = (
        link.partition(f"#{form}?")[2] for path in files for link in frozen.read(path).values()
    )
    return [link for link in links if link]


def _shared():
    for link in _links("share"):
        data, version = link.removeprefix("data=").split("&v=")
        yield version.encode() + zlib.decompress(base64.urlsafe_b64decode(data + "==="))


def _adventures():
    yield from (ADVENTURE.encode(), b"# A title and no scene")
    yield from (files.text_of(f"sample-{system}.md").encode() for system in _SYSTEMS)


def _once(seeds):
    return cache(lambda: list(seeds()))


TARGETS = {
    "text": (check_file, _once(lambda: _files("characters/**/*.*"))),
    "backup": (check_file, _once(lambda: _files("**/*.stormtable.json"))),
    "adventure": (check_adventure, _once(_adventures)),
    "link": (check_link, _once(lambda: (f"#{case['link']}".encode() for case in CASES))),
    "shared": (check_shared, _once(_shared)),
    "typed": (check_typed, _once(_typed)),
    "seat": (check_seat_link, _once(lambda: map(str.encode, _links("seat")))),
    "call": (check_call, _once(_calls)),
    "reply": (check_reply, _once(_replies)),
}
"""Each with the inputs that it starts from."""


def fuzz(target, seconds):
    """Never returns: atheris ends the process."""
    import atheris

    def mutated(data, largest, seed):
        dice = random.Random(seed)
        return swapped(data, dice)[:largest] if seed % 2 else atheris.Mutate(data, largest)

    check, seeds = TARGETS[target]
    corpus = Path(tempfile.mkdtemp(prefix=f"stormtable-fuzz-{target}-"))
    for number, seed in enumerate(random.sample(seeds(), min(len(seeds()), 200))):
        check(seed)  # Imports the views, so that they are instrumented too.
        (corpus / str(number)).write_bytes(seed)
    for each in gc.get_objects():
        if type(each) is FunctionType and str(each.__module__).startswith("stormtable"):
            atheris.instrument_func(each)
    options = [f"-max_total_time={seconds}", "-timeout=30", f"-artifact_prefix={corpus}/"]
    atheris.Setup([sys.argv[0], str(corpus), *options], check, custom_mutator=mutated)
    atheris.Fuzz()


if __name__ == "__main__":
    seconds = next((each for each in sys.argv[1:] if each.isdigit()), "60")
    targets = [each for each in sys.argv[1:] if each != seconds] or [*TARGETS]
    if len(targets) == 1:
        fuzz(targets[0], seconds)
    for target in targets:
        subprocess.run([sys.executable, "-m", "tests.fuzz", target, seconds], check=True)
