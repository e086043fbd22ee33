"""`demo`: the paper's study, ready-made."""

import versehue
from versehue.app.cli.output import Format, emit_frame, shows_color, tint
from versehue.app.cli.poems import POEM_COLUMNS
from versehue.app.cli.root import app

_BAR_CELLS_FOR_ALL = 240
_NEXT = """
What to type next
  versehue poems --color blue --author Johnson   find poems by color
  versehue show Patterns                         see which words color a poem
  versehue compare Lowell Johnson                ask whether the poets really differ
  versehue serve                                 read and explore in your web browser
  versehue browser                               query the graph in Neo4j Browser
  versehue ingest poems my-book.txt              study your own books (this removes the demo's)"""
_NOT_KEPT = """
Your study holds your own books, so the demo's poems were not kept, and your results are as they were.
What to type next: versehue rank, or versehue poems --color red"""


@app.command()
def demo() -> None:
    """Run the paper's study of Amy Lowell and Georgia Douglas Johnson.

    Example: versehue demo
    """
    from versehue.app.demo import run_demo

    with versehue.open() as study:
        result = run_demo(study)
    print(f"The colors of {result.poems} poems, as shares of each poet's BiRank")
    for author, ranks in result.ranks.groupby("author"):
        print(f"\n{author}")
        for color, share in zip(ranks["color"], ranks["share"], strict=True):
            cells = round(share * _BAR_CELLS_FOR_ALL)
            bar = tint(" " * cells, result.colors[color]) if shows_color() else "#" * cells
            print(f"  {color:<7} {share:6.1%} {bar}")
    print("\nThe reddest poems\n")
    emit_frame(result.reddest, Format.TABLE, POEM_COLUMNS)
    print(_NEXT if result.is_kept else _NOT_KEPT)
