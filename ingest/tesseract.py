"""Tesseract, the OCR program, which comes from the system."""

import os
import shutil
import sys
from pathlib import Path

from versehue.errors import VersehueError

_INSTALL = {"darwin": "brew install tesseract", "win32": "winget install UB-Mannheim.TesseractOCR"}
_WINDOWS_FOLDERS = [
    ("ProgramFiles", "Tesseract-OCR"),
    ("ProgramFiles(x86)", "Tesseract-OCR"),
    ("LOCALAPPDATA", "Programs/Tesseract-OCR"),
]


def require_tesseract(purpose: str) -> None:
    """Make pytesseract ready to use. `purpose` opens the error if the program is missing: "Reading a scan"."""
    # The Windows installer leaves the PATH alone.
    usual = [Path(os.environ[base], folder) for base, folder in _WINDOWS_FOLDERS if base in os.environ]
    if path := shutil.which("tesseract", path=os.pathsep.join([*os.get_exec_path(), *map(str, usual)])):
        from pytesseract import pytesseract

        pytesseract.tesseract_cmd = path
        # Tesseract's own threads are slower than one process a core. Other libraries must not see the limit.
        pytesseract.environ = {**os.environ, "OMP_THREAD_LIMIT": "1"}
        return
    command = _INSTALL.get(sys.platform, "sudo apt install tesseract-ocr")
    raise VersehueError(f"{purpose} needs Tesseract, which is not on the PATH. Install it with: {command}")
