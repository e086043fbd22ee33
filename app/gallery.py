"""The pictures behind a harvested word's numbers, with their credits."""

import base64
import io
from dataclasses import dataclass
from html import escape
from pathlib import Path

from PIL import Image

from versehue.app.harvest import method_of
from versehue.color.pixels import on_white
from versehue.errors import NotFoundError
from versehue.ingest.images.gate import FIRST_PICTURES, text_in
from versehue.ingest.images.openverse import NOTICE
from versehue.ingest.images.source import Picture
from versehue.ingest.images.store import Store, open_store
from versehue.ingest.images.survey import picture_tallies
from versehue.ingest.lemmas.lemmatizer import Lemmatizer
from versehue.lexicon.catalog import SHIPPED, open_lexicon
from versehue.lexicon.table import Entry

_STYLE = """
body { font: 16px/1.4 system-ui, sans-serif; margin: 2rem auto; max-width: 72rem; padding: 0 1rem }
main { display: grid; gap: 1.5rem; grid-template-columns: repeat(auto-fill, minmax(12rem, 1fr)); margin: 2rem 0 }
figure { margin: 0; font-size: .8rem; overflow-wrap: anywhere }
img { width: 100%; aspect-ratio: 1; object-fit: contain; background: #eee }
.bar { display: flex; height: .8rem; margin: .2rem 0; outline: 1px solid #bbb }
th, td { padding: .15rem .5rem; text-align: right } .table { overflow-x: auto }
"""


@dataclass(frozen=True)
class Shown:
    """A picture in the cache at `path`, with its own `ratios`. `has_text` is None if the gate did not read it."""

    credit: Picture
    path: Path
    thumbnail: Image.Image
    ratios: dict[str, float]
    has_text: bool | None


@dataclass(frozen=True)
class Gallery:
    """A word has an `entry`, in the order of `colors`, or a `reason` why it was left out."""

    lemma: str
    lexicon: str
    source: str
    colors: dict[str, str]
    entry: Entry | None
    reason: str | None
    pictures: list[Shown]


def word_pictures(word: str, lexicon: str) -> Gallery:
    """Raises `NotFoundError` if the word was not harvested on this machine."""
    table = open_lexicon(lexicon)
    if table.name in SHIPPED:
        raise NotFoundError(
            f"The lexicon {table.name!r} ships without its pictures. To see some, harvest your own: "
            "versehue ingest images WORD --lexicon mine"
        )
    method, left_out = method_of(table), table.left_out()
    lemma = word if word in left_out or table.get(word) else Lemmatizer().lemma(word)
    entry, source = table.get(lemma), method.baseline.source
    with open_store() as store:
        search = store.saved_search(source, lemma, table.name)
        if search is None or not (entry or lemma in left_out):
            raise NotFoundError(
                f"No pictures of {word!r} were harvested into {table.name!r} on this machine. "
                f"Run: versehue ingest images WORD --lexicon {table.name}"
            )
        pictures = [*filter(None, [search.screenshot]), *search.pictures]
        was_read = (search.count or 0) >= method.min_pictures
        first = [picture.digest for picture in search.pictures[:FIRST_PICTURES] if was_read]
        text = text_in(store, first)
        shown = []
        for picture, tally in zip(pictures, picture_tallies(store, method.palette, pictures), strict=True):
            shares = method.palette.ratios(tally, method.baseline.grid_share).tolist()
            ratios, digest = dict(zip(table.colors, shares, strict=True)), picture.digest
            thumbnail = _thumbnail(store, digest, 1200 if picture is search.screenshot else 320)
            shown.append(Shown(picture, store.path(digest), thumbnail, ratios, text.get(digest)))
    return Gallery(lemma, table.name, source, table.colors, entry, left_out.get(lemma), shown)


def gallery_page(gallery: Gallery) -> str:
    """One HTML file that holds its pictures, and needs no network."""
    title = escape(f"{gallery.lemma}, in the lexicon {gallery.lexicon}")
    notice = NOTICE if gallery.source == "openverse" else ""
    return f"""<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>
<meta name="viewport" content="width=device-width"><style>{_STYLE}</style><h1>{title}</h1>
{_numbers(gallery)}<main>{"".join(_figure(shown, gallery.colors) for shown in gallery.pictures)}</main>
<footer>Source: {escape(gallery.source)}. {notice}</footer></html>
"""


def _thumbnail(store: Store, digest: str, side: int) -> Image.Image:
    picture = on_white(store.open(digest))
    picture.thumbnail((side, side))
    return picture


def _numbers(gallery: Gallery) -> str:
    if not gallery.entry:
        return f"<p>Left out: {escape(gallery.reason or '')}.</p>"
    head = "".join(f"<th>{escape(color)}" for color in gallery.colors)
    ratios = "".join(f"<td>{ratio:.1%}" for ratio in gallery.entry.ratio or ())
    z = "".join(f"<td>{score:.2f}" for score in gallery.entry.z)
    return f'<div class="table"><table><tr><td>{head}<tr><th>ratio{ratios}<tr><th>z{z}</table></div>'


def _figure(shown: Shown, colors: dict[str, str]) -> str:
    jpeg = io.BytesIO()
    shown.thumbnail.save(jpeg, "JPEG", quality=85)
    credit, title = shown.credit, escape(shown.credit.title)
    is_page = credit.origin.startswith(("https://", "http://"))
    name = f'<a href="{escape(credit.origin)}" rel="noreferrer">{title}</a>' if is_page else title
    notes = [credit.creator, credit.license, "shows text" if shown.has_text else ""]
    bar = "".join(
        f'<span style="flex:{ratio:.4f};background:{escape(colors[color])}" title="{escape(color)} {ratio:.0%}"></span>'
        for color, ratio in shown.ratios.items()
        if ratio > 0.001
    )
    return (
        f'<figure><img alt="{title}" src="data:image/jpeg;base64,{base64.b64encode(jpeg.getvalue()).decode()}">'
        f'<div class="bar">{bar}</div><figcaption>{" · ".join([name, *map(escape, filter(None, notes))])}'
        "</figcaption></figure>\n"
    )
