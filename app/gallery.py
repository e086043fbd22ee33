"""Showing the pictures behind a harvested word's numbers."""

import base64
import io

from PIL import Image

from versehue.errors import NotFoundError
from versehue.ingest.images.gallery import Gallery, gallery_of
from versehue.ingest.images.openverse import NOTICE
from versehue.lexicon.catalog import SHIPPED, open_lexicon


def word_pictures(word: str, lexicon: str) -> Gallery:
    """Raises `NotFoundError` if the word was not harvested on this machine."""
    table = open_lexicon(lexicon)
    if table.name in SHIPPED:
        raise NotFoundError(
            f"The lexicon {table.name!r} ships without its pictures. To see some, harvest your own: "
            "versehue ingest images WORD --lexicon mine"
        )
    return gallery_of(word, table)


def gallery_page(gallery: Gallery) -> str:
    """One HTML file that holds its pictures, and needs no network."""
    from jinja2 import Environment, PackageLoader

    template = Environment(loader=PackageLoader("versehue.app"), autoescape=True).get_template("gallery.html")
    return template.render(vars(gallery), jpeg=_jpeg, notice=NOTICE if gallery.source == "openverse" else "")


def _jpeg(picture: Image.Image) -> str:
    packed = io.BytesIO()
    picture.save(packed, "JPEG", quality=85)
    return f"data:image/jpeg;base64,{base64.b64encode(packed.getvalue()).decode()}"
