"""A picture file's bytes as sRGB pixels."""

import io
import struct
import warnings
from contextlib import suppress
from pathlib import Path

import numpy as np
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from versehue.errors import VersehueError

MAX_BYTES = 100 * 2**20
MAX_PIXELS = 80_000_000
SUFFIXES = {".jpg", ".jpeg", ".jfif", ".png", ".webp", ".gif", ".tif", ".tiff", ".bmp", ".avif", ".heic", ".heif"}
FORMAT_NAMES = "JPEG, PNG, HEIC, WebP, GIF, TIFF, BMP or AVIF"

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "TIFF", "BMP", "AVIF")
_SRGB = ImageCms.createProfile("sRGB")

# Pillow warns of large pictures and odd metadata, which are either refused here or harmless.
warnings.filterwarnings("ignore", module=r"PIL\.")


class PictureError(VersehueError):
    """A picture that cannot be measured. A harvest skips it and names it."""


def too_large(name: str) -> PictureError:
    limits = f"{MAX_BYTES // 2**20} MB or {MAX_PIXELS // 10**6} million pixels"
    return PictureError(f"{name} is over the limit of {limits}. Save a smaller copy.")


def read_picture(path: Path) -> bytes:
    if not path.is_file():
        raise PictureError(f"There is no file {path}. Check the path.")
    if path.stat().st_size > MAX_BYTES:
        raise too_large(str(path))
    return path.read_bytes()


def decode_picture(data: bytes, name: str) -> Image.Image:
    """The picture or its first frame, upright, in sRGB: RGBA if it has transparency, else RGB."""
    if len(data) > MAX_BYTES:
        raise too_large(name)
    try:
        picture: Image.Image = _open(data)
        if picture.width * picture.height > MAX_PIXELS:
            raise too_large(name)
        ImageOps.exif_transpose(picture, in_place=True)
        picture = in_srgb(picture)
    except Image.DecompressionBombError as error:
        raise too_large(name) from error
    except (OSError, ValueError, SyntaxError, EOFError, TypeError, RuntimeError, struct.error) as error:
        raise PictureError(f"{name} is damaged, or is not a {FORMAT_NAMES} picture. Save it again.") from error
    if picture.mode == "RGBA" and not picture.getbbox():
        raise PictureError(f"{name} is wholly transparent, so it has no color. Choose another picture.")
    return picture


def _open(data: bytes) -> Image.Image:
    with suppress(UnidentifiedImageError):
        return Image.open(io.BytesIO(data), formats=_FORMATS)
    # It is loaded last, since it would slow every other picture's command by a tenth.
    from pillow_heif import HeifImageFile

    return HeifImageFile(io.BytesIO(data))  # type: ignore[no-untyped-call]


def in_srgb(picture: Image.Image) -> Image.Image:
    profile = picture.info.get("icc_profile")
    if picture.mode.startswith("I"):
        # Pillow's own conversion clips 16-bit grey at 255, which turns it white.
        picture = Image.fromarray((np.asarray(picture) >> 8).clip(0, 255).astype(np.uint8))
    elif picture.mode == "F":
        picture = picture.point(lambda value: value * 255).convert("L")
    alpha = picture.convert("RGBA").getchannel("A") if picture.has_transparency_data else None
    if picture.mode not in ("RGB", "CMYK", "L"):
        picture = picture.convert("L" if picture.mode in ("1", "LA") else "RGB")
    if profile:
        # Like a browser, ignore a profile that is damaged or is for another mode.
        with suppress(ImageCms.PyCMSError):
            picture = ImageCms.profileToProfile(picture, io.BytesIO(profile), _SRGB, outputMode="RGB") or picture
    if picture.mode != "RGB":
        picture = picture.convert("RGB")
    if alpha:
        picture.putalpha(alpha)
    return picture
