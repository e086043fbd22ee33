"""Markdown, by way of HTML. A poem's line ends are kept whether or not they are marked as breaks."""

import re

from markdown_it import MarkdownIt

from versehue.ingest.books.layout.html import Page, parse_html
from versehue.ingest.books.mending import decode_book
from versehue.ingest.books.split.blocks import Block, Layout

_FRONT_MATTER = re.compile(r"---[ \t]*\n(\w+:.*\n(?:.*\n){0,60}?)---[ \t]*\n")
# In verse these open a line by chance: a dash, an indent, a stanza's number.
_NOT_MARKUP = ["list", "code"]


def read_markdown(raw: bytes, name: str) -> Layout:
    text = decode_book(raw, name)
    page = Page()
    facts: dict[str, str] = {}
    if front := _FRONT_MATTER.match(text):
        facts = {key.lower(): value.strip("\"' \t") for key, value in re.findall(r"(?m)^(\w+): *(.*)", front[1])}
        page.blocks.append(Block(front[1].splitlines(), aside="metadata"))
        text = text[front.end() :]
    text = re.sub(r"\[\^(\w+)\]:?", r"\\[\1\\]", text)  # footnotes, in the form that books have
    text = re.sub(r"(?i)<br ?/?> *\n", "\n", text)
    page.add(parse_html(MarkdownIt("commonmark", {"breaks": True}).disable(_NOT_MARKUP).render(text), name))
    year = re.search(r"\b\d{4}\b", facts.get("year") or facts.get("date", ""))
    return Layout(page.finish(), facts.get("title", ""), facts.get("author", ""), year and int(year[0]))
