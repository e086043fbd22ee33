"""What the figures of the method are drawn from: the study's own lexicon where it has it, or else `paper`."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from versehue.app.figures.method import MOST_PICTURES
from versehue.app.gallery import word_pictures
from versehue.app.words import Vocabulary, word_colors
from versehue.color.wildtype import Wildtype
from versehue.errors import NotFoundError, VersehueError
from versehue.lexicon.catalog import open_lexicon
from versehue.lexicon.table import Entry, Lexicon

# Shipped lexicons come without pictures, but for a few of one word, which `sample.py` picks.
SAMPLE = Path(__file__).parent / "data" / "sample.json"
_PAPERS_WORD = "lilac"


@dataclass(frozen=True)
class ShownWord:
    """`source` says in a sentence or two where the numbers and pictures come from."""

    entry: Entry
    colors: dict[str, str]
    source: str
    pictures: Sequence[Image.Image] = ()


def shown_word(vocabulary: Vocabulary, word: str | None) -> ShownWord:
    """Without a `word`: the paper's example, or else the lexicon's first."""
    lexicon = vocabulary.lexicon
    word = word or (_PAPERS_WORD if lexicon.get(_PAPERS_WORD) else next((e.lemma for e in lexicon), _PAPERS_WORD))
    entries = word_colors([word], vocabulary).entries.get(word, [])
    if len(entries) != 1:
        raise NotFoundError(f"The lexicon {lexicon.name!r} has no one entry for {word!r}. Choose another --word.")
    (entry,) = entries
    source = f"From the lexicon {lexicon.name!r} (evidence: {entry.evidence})."
    if entry.evidence == "scholar":
        return ShownWord(entry, lexicon.colors, "From the scholar's own file.")
    gallery = None
    # Only a lexicon that was harvested on this computer has its pictures.
    with suppress(VersehueError):
        gallery = word_pictures(entry.lemma, lexicon.name)
    if not gallery or gallery.entry != entry:
        return ShownWord(entry, lexicon.colors, source)
    shown = gallery.pictures[:MOST_PICTURES]
    makers = "; ".join(dict.fromkeys(filter(None, (f"{p.credit.creator} {p.credit.license}".strip() for p in shown))))
    source += f" Shown are {len(shown)} of its {len(gallery.pictures)} pictures{f' ({makers})' if makers else ''}."
    return ShownWord(entry, lexicon.colors, source, [picture.thumbnail for picture in shown])


def sample_word() -> ShownWord:
    """The word of the lexicon `paper` whose pictures ship."""
    sample, lexicon = json.loads(SAMPLE.read_text(encoding="utf-8")), open_lexicon("paper")
    with Image.open(SAMPLE.with_suffix(".jpg")) as strip:
        side = strip.height
        pictures = [strip.crop((left, 0, left + side, side)) for left in range(0, strip.width, side)]
    entry = lexicon.lookup([sample["word"]])[sample["word"]]
    source = f"From the lexicon 'paper'. Shown are {len(pictures)} of the word's {entry.pictures} pictures"
    return ShownWord(entry, lexicon.colors, f"{source} ({sample['credit']}).", pictures)


def with_curves(lexicon: Lexicon) -> Lexicon:
    return lexicon if "derived" in lexicon.manifest else open_lexicon("paper")


def wildtype_of(lexicon: Lexicon) -> tuple[Lexicon, Wildtype]:
    if not lexicon.manifest.get("harvest", {}).get("baseline", {}).get("wildtype", {}).get("sample"):
        lexicon = open_lexicon("paper")
    return lexicon, Wildtype(**lexicon.manifest["harvest"]["baseline"]["wildtype"])
