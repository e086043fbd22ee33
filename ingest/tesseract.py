"""Tesseract, the OCR program, which comes from the system."""

import shutil
import sys

from versehue.errors import VersehueError

_INSTALL = {"darwin": "brew install tesseract", "win32": "winget install UB-Mannheim.TesseractOCR"}


def require_tesseract(purpose: str) -> str:
    """The program's path. `purpose` opens the error if it is missing: "Reading a scan"."""
    if path := shutil.which("tesseract"):
        return path
    command = _INSTALL.get(sys.platform, "sudo apt install tesseract-ocr")
    raise VersehueError(f"{purpose} needs Tesseract, which is not on the PATH. Install it with: {command}")
