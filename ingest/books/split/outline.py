"""From a file's blocks to its sections, before anything is known of its poems."""

from versehue.ingest.books.split import contents, notes, running_heads, scans, single, spacing
from versehue.ingest.books.split.apparatus import remove_apparatus
from versehue.ingest.books.split.blocks import Layout, kept
from versehue.ingest.books.split.gutenberg_frame import remove_gutenberg
from versehue.ingest.books.split.headings import find_headings
from versehue.ingest.books.split.imprint import has_imprint
from versehue.ingest.books.split.listing import Entry, mark_listed, to_entries
from versehue.ingest.books.split.poets import detach_bylines
from versehue.ingest.books.split.sections import Section, to_sections, without_voices
from versehue.ingest.books.split.title_pages import remove_title_pages

_FEWEST_PAGES = 12  # of a book


def clear(layout: Layout) -> list[Entry]:
    """Sets aside what is surely no part of a work, and gives the entries of the contents."""
    remove_gutenberg(layout)
    blocks = contents.detach_lists(scans.restore_lines(scans.remove_page_markers(layout.blocks)))
    layout.bound |= sum(block.aside == running_heads.RUNNING_HEAD for block in blocks) > _FEWEST_PAGES
    blocks = spacing.detach_headings(blocks if layout.genre else spacing.single_spaced(blocks, layout.bookmarks))
    notes.remove_notes(blocks)
    entries = to_entries(contents.remove_contents(blocks))
    layout.bound |= bool(entries) or has_imprint(blocks)
    entries = entries or to_entries(layout.bookmarks)
    notes.restore_pictured_titles(blocks, {entry.words for entry in entries})
    layout.blocks = spacing.detach_titles(detach_bylines(blocks), {entry.words for entry in entries})
    running_heads.remove_running_heads(layout.blocks)
    if not layout.bound:
        single.detach_title(layout.blocks)
    return entries


def outline(layout: Layout, entries: list[Entry]) -> list[Section]:
    """Those that look like front or back matter are set aside, until a poem is found to start there."""
    blocks = kept(layout.blocks)
    headings = find_headings(blocks, contents.named_blocks({entry.words for entry in entries}, blocks))
    mark_listed(entries, layout.blocks, headings)
    sections = without_voices(to_sections(layout.blocks, headings))
    remove_apparatus(sections)
    remove_title_pages(layout, sections)
    return sections
