"""Every query, one `.cypher` file each. A file's first line says what it answers and names its parameters.

A line `// include NAME` stands for that file's text, so that a rule is written once. Where NAME is
`$source`, the caller says which file.
"""

import re
from functools import cache
from pathlib import Path
from textwrap import indent

FOLDER = Path(__file__).parent
_INCLUDE = re.compile(r"^( *)// include (\S+)$", re.MULTILINE)


@cache
def load(name: str, source: str = "") -> str:
    """The query in `<name>.cypher`, a path under this folder."""

    def included(line: re.Match[str]) -> str:
        return indent(load(line[2].replace("$source", source)).partition("\n")[2].rstrip(), line[1])

    return _INCLUDE.sub(included, (FOLDER / f"{name}.cypher").read_text(encoding="utf-8"))
