"""Footnotes, captions and transcribers' remarks that stand among the verse."""

import re

from versehue.ingest.books.split.blocks import Block, kept, set_aside
from versehue.ingest.books.split.contents import Key, entry_key
from versehue.ingest.books.split.typography import NOTE_MARK, is_prose, label_of, plain

_BRACKETED = re.compile(
    r"(?i)[\[{]_?(footnote|illustration|sidenote|picture|image|decoration|note|transcriber|editor|pg|page"
    r"|end of|blank page|music|variant|this e-?text)"
)
_NOTES_HEADING = re.compile(r"(?i)(?:footnotes?|linenotes?|variants?)\b[^a-z]{0,3}(?:on the text\W*)?")
_PICTURE = re.compile(r"^\[\w+:? *|\]$")
_STARRED = re.compile(r"[*†‡]{1,2} ?[^\s*][^*]*")


def remove_notes(blocks: list[Block]) -> None:
    cited: set[str] = set()
    blocks = kept(blocks)
    for n, block in enumerate(blocks):
        text = block.text
        if block.aside:
            continue
        mark = NOTE_MARK.match(text)
        if match := _BRACKETED.match(text):
            picture = match[1].lower() in ("illustration", "picture", "image", "decoration")
            remark = match[1].lower().startswith(("transcriber", "this", "note"))
            reason = "illustration" if picture else "transcriber's note" if remark else "footnote"
            set_aside(_until_closed(blocks[n : n + 20]), reason)
        elif len(text) > 60 and re.match(r"(?i)[\W_]*transcriber\S{0,2} (?:note|comment)", text):
            block.aside = "transcriber's note"
        elif not NOTE_MARK.sub("", text).strip("_ ") and not label_of(text):
            block.aside = "footnote"
        elif _NOTES_HEADING.fullmatch(plain(text)):
            set_aside(_until_heading(blocks, n), "footnote")
        elif (mark and mark[0] in cited and text != mark[0]) or (text[0] in cited and _STARRED.fullmatch(text)):
            block.aside = "footnote"
        else:
            cited.update(NOTE_MARK.findall(text, 1))
            cited.update(re.findall(r"(?<=[\w.,;!?])[*†‡]", text))
    _pass_on_gaps(blocks)


def _until_closed(blocks: list[Block]) -> list[Block]:
    depth = 0
    for n, block in enumerate(blocks):
        depth += sum(map(block.text.count, "[{")) - sum(map(block.text.count, "]}"))
        if depth <= 0:
            return blocks[: n + 1]
    return blocks[:1]


def _until_heading(blocks: list[Block], start: int) -> list[Block]:
    end = start + 1
    while end < len(blocks):
        block = blocks[end]
        text = plain(block.text)
        heading = len(block.lines) <= 2 and not is_prose(block) and not NOTE_MARK.match(block.text)
        label = label_of(text)
        set_off = block.gap >= 2 and end > start + 1
        capitals = text.isupper() and block.indent < 30 and end > start + 1
        if block.rank or (heading and (set_off or capitals or (label and not label.name))):
            break
        end += 1
    return blocks[start:end]


def _pass_on_gaps(blocks: list[Block]) -> None:
    """The space above a picture is the space above the title that follows it."""
    gap = 0
    for block in blocks:
        if block.aside == "illustration":
            gap = max(gap, block.gap)
        elif not block.aside:
            block.gap, gap = max(block.gap, gap if len(block.lines) <= 2 else 0), 0


def restore_pictured_titles(blocks: list[Block], entries: set[Key]) -> None:
    """Where titles are drawn, they come as the captions of pictures, and the contents list them."""
    captions = {b: _PICTURE.sub("", b.text) for b in blocks if b.aside == "illustration" and len(b.lines) < 3}
    if not entries or len(captions) < len(entries) / 3:
        return
    lacking = entries - {entry_key(block.text) for block in kept(blocks) if len(block.lines) < 3}
    listed = {block for block, caption in captions.items() if entry_key(caption) in lacking}
    if len(listed) >= max(3, len(entries) / 3):
        for block in listed:
            block.lines, block.aside, block.gap = [captions[block]], "", max(block.gap, 4)
