"""Picks the pictures that ship. After `versehue lexicon build-paper`, run `python -m versehue.app.report.sample`."""

import json

from PIL import Image, ImageOps

from versehue.app.figures.method import MOST_PICTURES
from versehue.app.gallery import word_pictures
from versehue.app.report.evidence import SAMPLE
from versehue.ingest.images.paper_lexicon import WORKING_NAME

_WORD, _LICENSE, _SIDE = "grape", "Public domain", 192


def main() -> None:
    free = [shown for shown in word_pictures(_WORD, WORKING_NAME).pictures if shown.credit.license == _LICENSE]
    chosen = free[:MOST_PICTURES]
    strip = Image.new("RGB", (_SIDE * len(chosen), _SIDE))
    for place, shown in enumerate(chosen):
        strip.paste(ImageOps.pad(shown.thumbnail, (_SIDE, _SIDE), color="white"), (place * _SIDE, 0))
    strip.save(SAMPLE.with_suffix(".jpg"), quality=88)
    makers = "; ".join(dict.fromkeys(shown.credit.creator for shown in chosen))
    about = {"word": _WORD, "credit": f"the first that are in the public domain; {makers}"}
    SAMPLE.write_text(json.dumps(about) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
