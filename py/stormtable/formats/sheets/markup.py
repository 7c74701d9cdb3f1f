"""Takes HTML, Markdown, wiki and forum markup out of a text, and keeps its lines and cells."""

import re
from functools import cache
from html.parser import HTMLParser
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_STRUCK = ("s", "del", "strike")
_HIDDEN = ("script", "style", "title")
_BLOCKS = ("p", "br", "div", "li", "tr", "dt", "hr", "h1", "h2", "h3", "h4", "h5", "h6")
_OTHERS = "a b i u em strong span font sup td th table ul ol dl code pre center body html"
_TAGS = "|".join((*_STRUCK, *_BLOCKS, *_OTHERS.split()))
_HTML_TAG = re.compile(rf"</?(?:{_TAGS})(?:[\s/][^<>]{{0,300}})?>", re.IGNORECASE)
_FORUM_TAG = re.compile(
    rf"\[(/?(?:{_TAGS}|list|size|color|quote|spoiler|url|indent))(?:=[^\[\]]{{0,200}})?\](?!\()",
    re.IGNORECASE,
)
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|\n]{0,200}\|)?([^\[\]\n]{0,200})\]\]")
_WIKI_TABLE = re.compile(r"^\{\|.*\n((?:(?!\|\}|\{\|).*\n)*+)\|\}", re.MULTILINE)
_WIKI_CELL = re.compile(r'(?:\n[|!]|\|\||!!)(?: *(?:\w+=(?:"[^"\n]*"|\w+) *)+\|(?!\|))?')
_BAR_ROW = re.compile(r"^\|.*\|$", re.MULTILINE)
_MARKDOWN = re.compile(r"\]\(|[\\`]|&#?\w+;|[*_]\w[^*_]{0,200}[*_]")
_LEFTOVERS = re.compile(r"'{2,5}|[*`]|={2,}|^= | =$|\{\{|\}\}|(?<![^\W_])_+|_+(?![^\W\d_])")


class _TextOfHtml(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._is_in_a_row = self._is_after_a_break = False
        self._marked: tuple[str, str] | None = None
        """The open tag that marks its text, and how that is written in Markdown."""
        self.feed(html)
        self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _STRUCK or "line-through" in (dict(attrs).get("style") or ""):
            self._marked = tag, "~~{}~~"
        elif tag == "sup" or tag in _HIDDEN:
            self._marked = tag, "[^{}]" if tag == "sup" else ""
        elif tag in ("td", "th", "dd"):
            self.parts.append("\t")
        self._break_at(tag)
        self._is_in_a_row |= tag == "tr"

    def handle_endtag(self, tag: str) -> None:
        if self._marked and self._marked[0] == tag:
            self._marked = None
        self._is_in_a_row &= tag not in ("tr", "table")
        self._break_at("" if tag == "dt" else tag)

    def _break_at(self, tag: str) -> None:
        if self._is_in_a_row and tag != "tr":
            self.parts.append(" " if tag in _BLOCKS else "")
        elif tag in _BLOCKS:
            self.parts.append("" if self._is_after_a_break and tag != "br" else "\n")
            self._is_after_a_break = True

    def handle_data(self, data: str) -> None:
        if self._is_in_a_row or self._marked:
            data = re.sub(r"\s+", " ", data)
        if self._marked and data.strip():
            data = self._marked[1].format(re.sub(r"[~|\]]", "", data).strip())
        self.parts.append(data.lstrip() if self._is_after_a_break else data)
        self._is_after_a_break &= not data.strip()


def _wiki_table(table: re.Match[str]) -> str:
    rows = re.split(r"\n\|-.*", "\n" + table[1].replace("|+", "|"))
    return "\n".join(_WIKI_CELL.sub("\t", row).replace("\n", " ") for row in rows)


def without_blocks(text: str) -> str:
    """The text with tabs between a table's cells, and no tags."""
    text = _WIKI_TABLE.sub(_wiki_table, _WIKI_LINK.sub(r"\1", text))
    text = _BAR_ROW.sub(lambda row: re.sub(r"<br ?/?>", "; ", row[0]), text)
    text, forum_tags = _FORUM_TAG.subn(r"<\1>", text.replace("[*]", "\n"))
    return "".join(_TextOfHtml(text).parts) if forum_tags or _HTML_TAG.search(text) else text


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # Late, since most pastes have no Markdown.

    return MarkdownIt("commonmark", {"html": False})


def without_inline(text: str) -> str:
    """One cell's text, without emphasis, links, escapes and entities."""
    text = _WIKI_LINK.sub(r"\1", text)
    if len(text) < 4000 and _MARKDOWN.search(text):
        tokens = _markdown().parseInline(text)[0].children or ()
        text = "".join(each.content for each in tokens if each.type != "image")
    return _LEFTOVERS.sub(lambda mark: " " if "_" in mark[0] else "", text).strip()
