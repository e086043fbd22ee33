"""The year in a date, however it is spelled."""

import re

_YEAR = re.compile(r"(?<!\d)(1\d{3}|20\d\d)(?!\d)|^(1\d{3}|20\d\d)[01]\d[0-3]\d(?!\d)")
_ANCIENT = re.compile(r"(?:ca?\.? ?|AD )?(\d{3})(?:\.0| AD| CE)?|(?:ca?\.? ?)?(\d{1,4}) ?B\.?C\.?(?:E\.?)?", re.I)
_GROUPED = re.compile(r"^([12])[,.'’\s](\d{3})(?:[.,]0+)?$")
# "5/11/13", "Nov-13", "13", and a spreadsheet's count of days.
_NO_CENTURY = re.compile(r"(?:\w{1,9}[-/., ]+){0,2}['’]?\d\d(?: \d\d?:.*)?|\d{4,6}(?:\.\d+)?")


def find_year(date: str) -> int | None:
    """The first year in `date`: 1913 for "5 Nov. 1913", "c. 1913" and "1913-14". None for "n.d."."""
    date = _GROUPED.sub(r"\1\2", date.strip())
    if ancient := _ANCIENT.fullmatch(date):
        return int(ancient[1]) if ancient[1] else -int(ancient[2])
    found = _YEAR.search(date)
    return int(found[1] or found[2]) if found else None


def is_ambiguous(date: str) -> bool:
    """Whether `date` is a date whose year could only be guessed."""
    return find_year(date) is None and bool(_NO_CENTURY.fullmatch(date.strip()))
