import pytest
from pytesseract import pytesseract

from tests.pictures import lettered
from tests.support import program
from versehue.errors import VersehueError
from versehue.ingest.images.decoding import decode_picture
from versehue.ingest.images.ocr import show_text


@pytest.mark.parametrize(
    ("variable", "folder"), [("ProgramFiles", "Tesseract-OCR"), ("LOCALAPPDATA", "Programs/Tesseract-OCR")]
)
def test_it_is_found_where_the_windows_installer_puts_it(tmp_path, monkeypatch, variable, folder):
    real, card = program("tesseract"), decode_picture(lettered("meaning"), "card")
    installed = tmp_path / "Program Files" / folder / "tesseract"
    monkeypatch.setattr(pytesseract, "tesseract_cmd", "tesseract")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv(variable, str(tmp_path / "Program Files"))
    with pytest.raises(VersehueError, match="needs Tesseract"):
        show_text([card])
    installed.parent.mkdir(parents=True)
    installed.symlink_to(real)
    assert show_text([card]) == [True]
