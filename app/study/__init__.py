"""`Study`, the Python API. Each module of this package holds one family of its methods."""

from versehue.app.study.choosing import Choosing
from versehue.app.study.close_reading import CloseReading
from versehue.app.study.drawing import Drawing
from versehue.app.study.exporting import Exporting
from versehue.app.study.finding_poems import FindingPoems
from versehue.app.study.keeping import Keeping
from versehue.app.study.ranking import Ranking


class Study(Keeping, Choosing, Drawing, Exporting, Ranking, CloseReading, FindingPoems):
    """The books in one Neo4j database, and all that can be asked of them. Get one with `versehue.open()`."""
