"""Messages name the terminal's remedies. On a page, those become the page's own."""

import re

_REMEDIES = {
    r"Add some with `versehue ingest poems PATH`.*": "Drop some in, under Books.",
    r"Save one with `versehue group.*": "Save one under Groups.",
    r"Ingest them with --year, or add years as metadata": "Add years under Books, or as a table under Groups",
    r"`versehue undo` takes": "Undo, under Books, takes",
    r"(?<=\.) `versehue (?:works|group list|merge)` [^.]*\.|; `versehue unknown` lists them": "",
    r" \((?:add --author|--weighting equal)\)|Starting Neo4j\..*": "",
    r"or --any-language if": "or tick “It is English” and read it again if",
    r"name it with --column text=HEADING": "name it, and read the file again",
    r"--column year=": "read it again, with the column for the year named ",
    r"Add --replace": "Tick “Replace”",
    r"--unit poem": "shuffling poems",
    r"(?<=\s)--(author|color|word|period|reference)\b": r"\1",
}


def for_a_page(message: object) -> list[str]:
    """In pieces, of which every second is a command.

    >>> for_a_page("`versehue undo` takes this back. See `versehue rank`.")
    ['Undo, under Books, takes this back. See ', 'versehue rank', '.']
    """
    text = str(message)
    for terminal, page in _REMEDIES.items():
        text = re.sub(terminal, page, text)
    return text.split("`")
