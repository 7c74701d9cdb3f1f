"""Files in and out, on the trimmed standard library, and on paper."""

import io

import pytest
from pypdf import PdfReader

from tests.cases import FIXTURES

SAMPLES = FIXTURES / "characters"


def test_files_in_any_encoding_are_chosen_dropped_or_pasted(user):
    text = (SAMPLES / "party.csv").read_text()
    user.go("#import")
    for encoding in (
        "cp1252",
        "utf-16",
        "utf-16-le",
        "utf-16-be",
        "utf-32",
        "utf-8-sig",
    ):
        data = text.replace("Marta", f"Märta {encoding}").encode(encoding)
        user.field("file").set_input_files(
            {"name": "party.csv", "mimeType": "text/csv", "buffer": data}
        )
        user.sees(f"Märta {encoding}")
    user.field("file").set_input_files(
        {"name": "a.pdf", "mimeType": "text/csv", "buffer": b"%PDF-1.4"}
    )
    user.is_alerted("a.pdf: This is a PDF").type(text=(SAMPLES / "book.txt").read_text())
    user.type(**{"0:DEX": 9}).tap("Import 1 character").has_balances(4)

    drop = """(text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "kenji.json"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    user.page.evaluate(drop, (SAMPLES / "roll20.json").read_text())
    user.sees("in kenji.json").tap("Import 1 character").has_balances(4, 8).go("#export")
    assert "Marta Quill,,4,9,8,9" in user.download("Party as CSV").path().read_text("utf-8")
    assert "Kenji Aoba,joins the table,8,8" in user.download("Ledger as CSV").path().read_text(
        "utf-8"
    )


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_printing(party, paper):
    def pages():
        return [
            page.extract_text()
            for page in PdfReader(io.BytesIO(party.page.pdf(format=paper))).pages
        ]

    party.go("#print")
    (reference,) = pages()
    assert "Core Earth: Cant 3" in reference
    assert "Undo" not in reference
    party.type(what="Heroes")
    assert [page.splitlines()[0] for page in pages()] == [
        "Juno Harrow",
        "The Brass Ibis",
        "Wrenna Thistledown",
        "Tall Rain",
    ]
