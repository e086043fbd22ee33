"""`Study`, the Python API. Each module of this package holds one family of its methods."""

from versehue.app.study.choosing import Choosing
from versehue.app.study.close_reading import CloseReading
from versehue.app.study.comparing import Comparing
from versehue.app.study.finding_poems import FindingPoems
from versehue.app.study.grouping import Grouping
from versehue.app.study.keeping import Keeping
from versehue.app.study.ranking import Ranking
from versehue.app.study.surveying import Surveying


class Study(Keeping, Choosing, Ranking, Comparing, Grouping, Surveying, CloseReading, FindingPoems):
    """The books in one Neo4j database, and all that can be asked of them. Get one with `versehue.open()`."""
