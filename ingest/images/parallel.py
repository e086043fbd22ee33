"""Spreading work on pictures over the cores. Pillow, NumPy and Tesseract all work outside Python's lock."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
U = TypeVar("U")

# Each worker may hold a large picture.
WORKERS = min(4, os.cpu_count() or 1)


def in_parallel(work: Callable[[T], U], items: Iterable[T]) -> list[U]:
    with ThreadPoolExecutor(WORKERS) as pool:
        return list(pool.map(work, items))
