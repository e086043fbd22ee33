"""`demo`: the paper's study, ready-made."""

import versehue
from versehue.app.cli.output import Format, emit_frame
from versehue.app.cli.poems import POEM_COLUMNS
from versehue.app.cli.root import app
from versehue.app.cli.signature import print_signatures

_CENTRAL = 5
_NEXT = """
What to type next
  versehue poems --color blue --author Johnson   find poems by color
  versehue show Patterns                         see which words color a poem
  versehue compare Lowell Johnson                ask whether the poets really differ
  versehue rank                                  rank every color, as the paper does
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
    print(f"What sets each poet's colors apart from English verse, in {result.poems} poems\n")
    print_signatures(result.signature)
    print("\nThe most central colors, as BiRank shares\n")
    for author, ranks in result.ranks.groupby("author"):
        shares = [f"{color} {share:.1%}" for color, share in zip(ranks["color"], ranks["share"], strict=True)]
        print(f"{author}: {', '.join(shares[:_CENTRAL])}")
    print("\nThe reddest poems\n")
    emit_frame(result.reddest, Format.TABLE, POEM_COLUMNS)
    print(_NEXT if result.is_kept else _NOT_KEPT)
