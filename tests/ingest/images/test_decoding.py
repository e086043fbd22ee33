import io
import struct
import zlib
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms

from tests.pictures import encoded
from versehue.ingest.images import decoding
from versehue.ingest.images.decoding import PictureError, decode_picture, read_picture

TEAL = (20, 130, 140)
FLAT = Image.new("RGB", (24, 16), TEAL)
OTHER_FRAMES = {"save_all": True, "append_images": [Image.new("RGB", FLAT.size, "red")]}


def png(width, height, depth, color_type, rows):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = struct.pack(">IIBBBBB", width, height, depth, color_type, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def red_for_blue_profile():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return profile.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")


SAVED = {
    **{form: encoded(FLAT, form) for form in ("JPEG", "PNG", "WEBP", "TIFF", "BMP", "AVIF")},
    **{f"animated {form}": encoded(FLAT, form, **OTHER_FRAMES) for form in ("GIF", "PNG", "WEBP")},
    **{f"CMYK {form}": encoded(FLAT.convert("CMYK"), form) for form in ("JPEG", "TIFF")},
    "palette": encoded(FLAT.quantize()),
    "16-bit": png(1, 1, 16, 2, b"\0" + struct.pack(">3H", *(257 * channel for channel in TEAL))),
    "ICC": encoded(Image.new("RGB", (8, 8), TEAL[::-1]), icc_profile=red_for_blue_profile()),
    "damaged ICC": encoded(FLAT, icc_profile=b"not a profile"),
}


@pytest.mark.parametrize("kind", SAVED)
def test_the_same_color_however_it_is_saved(kind):
    assert decode_picture(SAVED[kind], kind).getpixel((0, 0))[:3] == pytest.approx(TEAL, abs=3)


@pytest.mark.parametrize("form", ["PNG", "TIFF"])
def test_16_bit_grey_is_scaled(form):
    grey = Image.fromarray(np.full((4, 4), 100 * 257, np.uint16))
    assert decode_picture(encoded(grey, form), "grey").getpixel((0, 0)) == (100, 100, 100)


@pytest.mark.parametrize(("mode", "form"), [("RGBA", "PNG"), ("RGBA", "WEBP"), ("LA", "PNG"), ("RGBA", "GIF")])
def test_transparency_is_kept(mode, form):
    picture = Image.new("RGBA", (8, 8))
    picture.paste("grey", (0, 0, 4, 8))
    alpha = decode_picture(encoded(picture.convert(mode), form), "half").getchannel("A")
    assert (alpha.getpixel((0, 0)), alpha.getpixel((7, 0))) == (255, 0)


def test_a_photograph_is_turned_upright():
    exif = Image.Exif()
    exif[0x0112] = 6
    assert decode_picture(encoded(FLAT, "JPEG", exif=exif), "turned").size == (16, 24)


@pytest.mark.parametrize("data", [b"", b"<html>", SAVED["JPEG"][:-40], encoded(Image.new("RGBA", (4, 4)))])
def test_an_unusable_picture_is_named(data):
    with pytest.raises(PictureError, match=r"^lilac\.jpg is"):
        decode_picture(data, "lilac.jpg")


@given(st.sampled_from(sorted(SAVED)), st.lists(st.tuples(st.integers(0, 200), st.integers(0, 255)), max_size=3))
def test_damage_gives_a_picture_or_a_plain_error(kind, changes):
    data = bytearray(SAVED[kind])
    for place, value in changes:
        data[place % len(data)] = value
    with suppress(PictureError):
        assert decode_picture(bytes(data), kind).mode in ("RGB", "RGBA")


@pytest.mark.parametrize("height", [8_001, 1_000_000])
@pytest.mark.usefixtures("capped")
def test_too_many_pixels_are_refused_from_the_header(height):
    with pytest.raises(PictureError, match="80 million pixels"):
        decode_picture(png(10_000, height, 1, 0, b""), "huge.png")


@pytest.mark.usefixtures("capped")
def test_the_limits_are_exact(monkeypatch, tmp_path):
    path = tmp_path / "flat.png"
    path.write_bytes(SAVED["PNG"])
    for limit, size in {"MAX_PIXELS": 24 * 16, "MAX_BYTES": len(SAVED["PNG"])}.items():
        with monkeypatch.context() as patch:
            patch.setattr(decoding, limit, size)
            assert decode_picture(read_picture(path), "flat").size == (24, 16)
            patch.setattr(decoding, limit, size - 1)
            with pytest.raises(PictureError, match="over the limit"):
                decode_picture(read_picture(path), "flat")


def heic(picture, **options):
    from pillow_heif import from_pillow

    out = io.BytesIO()
    from_pillow(picture).save(out, quality=95, **options)
    return out.getvalue()


def test_an_iphones_heic_is_read_upright():
    sideways = Image.new("RGB", (128, 64), "blue")
    sideways.paste("red", (0, 0, 64, 64))
    turned = Image.Exif()
    turned[0x0112] = 6
    upright = decode_picture(heic(sideways, exif=turned.tobytes()), "IMG_0001.HEIC")
    assert upright.size == (64, 128)
    assert upright.getpixel((32, 20)) == pytest.approx((255, 0, 0), abs=6)
    assert upright.getpixel((32, 108)) == pytest.approx((0, 0, 255), abs=6)


@pytest.mark.parametrize("length", [20, 200, -30])
def test_a_cut_heic_is_damaged(length):
    with pytest.raises(PictureError, match="damaged"):
        decode_picture(heic(Image.effect_noise((64, 64), 80).convert("RGB"))[:length], "cut.heic")
