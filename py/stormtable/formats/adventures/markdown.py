"""The Markdown library as we use it: no HTML, and nothing that leads to another address."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

_SWITCHED_OFF = ["html_block", "html_inline", "image", "link", "autolink", "reference", "code"]
"""Without `code`, an indented paragraph is still a paragraph."""


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("js-default", {"breaks": False, "maxNesting": 12}).disable(_SWITCHED_OFF)


def blocks_in(text: str) -> list[Token]:
    """The structure alone. The text within a paragraph is not parsed, which saves most time."""
    tokens: list[Token] = []
    _parser().block.parse(text, _parser(), {}, tokens)
    return tokens


class Passage(NamedTuple):
    html: str
    """It is safe to put into the page."""
    aloud: str = ""
    """For a block quote, its words as plain text."""


def _plain_text(tokens: list[Token]) -> str:
    def words(inline: Token) -> str:
        breaks = {"softbreak": " ", "hardbreak": "\n"}
        return "".join(breaks.get(each.type, each.content) for each in inline.children or ())

    paragraphs = (words(each) if each.children else each.content for each in tokens)
    return "\n\n".join(filter(None, map(str.strip, paragraphs)))


def _fitted_to_the_page(token: Token) -> Token:
    """Notes stand under the page's own headings, and the page forbids inline styles."""
    token.attrs.pop("style", None)
    if token.type in ("heading_open", "heading_close"):
        token.tag = "h3"
    return token


def passages_in(text: str) -> Iterator[Passage]:
    """Each paragraph, list, table or block quote, as HTML."""
    parser, held = _parser(), []
    for token in parser.parse(text):
        held.append(_fitted_to_the_page(token))
        if token.level == 0 and token.nesting <= 0:
            aloud = _plain_text(held) if token.type == "blockquote_close" else ""
            yield Passage(parser.renderer.render(held, parser.options, {}), aloud)
            held = []
