"""JSON nested deeply enough to overflow the stack of Python in a browser."""

import base64
import zlib

DEEP = "[" * 6000 + "]" * 6000
SPEND = "Spend one Possibility: Juno"
OTHERS = (10, 10, 10, 6, 0, 0, 0)


def test_it_is_refused_from_anywhere_and_the_page_goes_on_saving(party):
    def refuses_and_plays_on(balance):
        party.is_alerted("limit of 100 levels").go("#table").tap(SPEND)
        party.has_balances(balance, *OTHERS)

    data = base64.urlsafe_b64encode(zlib.compress(DEEP.encode())).decode().rstrip("=")
    party.go(f"#share?data={data}&v=1").is_alerted("limit of 100 levels")
    party.go("#table").go(f"#share?data={data}&v=2")
    refuses_and_plays_on(9)

    file = {"name": "deep.json", "mimeType": "application/json", "buffer": DEEP.encode()}
    party.go("#import").field("file").set_input_files(file)
    refuses_and_plays_on(8)

    party.go("#import").type(text=DEEP).reload()
    assert party.field("text").input_value() == DEEP
    refuses_and_plays_on(7)
