"""Gathering openly licensed pictures into one plain folder, with credits."""

import csv
import hashlib
import io
import re
from collections.abc import Iterator
from pathlib import Path

from lxml import etree
from PIL import Image, ImageDraw, ImageFont, ImageOps

from versehue.errors import VersehueError
from versehue.files import replacing
from versehue.progress import track

SYSTEM_FOLDER = Path("/usr/share")
CREDITS = "credits.csv"
SOURCES = {
    "things": ("THINGSplus photographs (Hebart lab)", "CC0"),
    "openclipart": ("Open Clip Art Library 0.18", "Public domain"),
    "emoji": ("Noto Color Emoji (Google), titled by Unicode CLDR", "OFL-1.1; Unicode-DFS-2016"),
    "tuxpaint": ("Tux Paint stamps (Bill Kendrick and others)", "GPL-2.0"),
}

_SIDE = 224
# Icons, letters, flags and geometric figures picture no word, and their colors are arbitrary.
_UNPICTORIAL = re.compile(
    r"^(computer/(?!hardware)|shapes|special|buttons|logos|symbols/(alphabets|math|shapes)|town/(flags|roadsigns))"
    r"|flags/|map_symbols/|led/|stickmen/|games/cards/|_mirror"
)

Titled = Iterator[tuple[str, Image.Image]]


def gather_library(folder: Path, photographs: Path, system: Path = SYSTEM_FOLDER) -> list[Path]:
    """Fill `folder` with PNGs, 224 pixels at most, and their credits. A finished folder is left as it is."""
    if not (folder / CREDITS).exists():
        sources = {
            "things": _files(_needed(photographs, "the photographs")),
            "openclipart": _files(_needed(system / "openclipart/png", "openclipart-png")),
            "tuxpaint": _files(_needed(system / "tuxpaint/stamps", "tuxpaint-stamps-default")),
            "emoji": _emoji(
                _needed(system / "fonts/truetype/noto/NotoColorEmoji.ttf", "fonts-noto-color-emoji"),
                _needed(system / "unicode/cldr/common/annotations/en.xml", "unicode-cldr-core"),
            ),
        }
        _save(folder, sources)
    return [folder / name for name in titles(folder)]


def titles(folder: Path) -> dict[str, str]:
    """Each picture's file name and title."""
    with (folder / CREDITS).open(encoding="utf-8", newline="") as file:
        return {row["file"]: row["title"] for row in csv.DictReader(file)}


def _save(folder: Path, sources: dict[str, Titled]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    credits = {}
    for source, pictures in sources.items():
        for title, picture in track(pictures, f"Gathering {source}"):
            if (box := picture.getbbox()) is None:
                continue
            content = io.BytesIO()
            ImageOps.contain(picture.crop(box), (_SIDE, _SIDE)).save(content, "PNG", compress_level=1)
            name = f"{source}-{hashlib.sha256(content.getvalue()).hexdigest()[:12]}.png"
            (folder / name).write_bytes(content.getvalue())
            credits[name] = (name, title, *SOURCES[source])
    with replacing(folder / CREDITS) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("file", "title", "creator", "license"), *credits.values()])


def _needed(path: Path, name: str) -> Path:
    if not path.exists():
        raise VersehueError(f"The picture library needs {path}. Install {name}.")
    return path


def _files(folder: Path) -> Titled:
    for path in sorted([*folder.rglob("*.png"), *folder.rglob("*.webp")]):
        wanted = not path.is_symlink() and not _UNPICTORIAL.search(path.relative_to(folder).as_posix())
        if wanted and _is_modest(path):
            with Image.open(path) as picture:
                yield " ".join(re.findall("[a-z]+", path.stem.lower())), picture.convert("RGBA")


def _is_modest(path: Path) -> bool:
    try:
        with Image.open(path) as picture:
            return min(picture.size) >= 32 and max(picture.size) <= 4000
    except Image.DecompressionBombError:  # a few drawings are hundreds of megapixels
        return False


def _emoji(font_path: Path, annotations: Path) -> Titled:
    font = ImageFont.truetype(font_path, 109)  # the one size that the font holds
    for label in etree.parse(annotations).iterfind(".//annotation[@type='tts']"):
        if len(character := label.get("cp", "")) == 1 and ord(character) > 0x2300:
            picture = Image.new("RGBA", (136, 128))
            ImageDraw.Draw(picture).text((0, 0), character, font=font, embedded_color=True)
            yield label.text or "", picture
