"""Small books made up from the poems of a keyed one, in the layouts that the manual promises to read.

Real books seldom show a convention on its own, and a few typed pages are unlike any of them.
"""

from dataclasses import dataclass, field
from random import Random

from versehue.ingest.books.split.blocks import Block, Layout
from versehue.ingest.books.split.outline import clear
from versehue.ingest.books.split.typography import is_prose, label_of, plain
from versehue.ingest.books.training.resetting import Copy, roman

_GROUPS = ("Songs", "Early Poems", "In War Time", "Miscellaneous Poems", "Later Years", "Sonnets", "Home", "The Sea")
_PROSE = "It is set down here, in plain words and at some length, how the matter stood when all this was written. "


@dataclass(slots=True)
class _Press:
    """One book's habits, and what has been set so far."""

    random: Random
    titles: list[str]
    stanzas: list[list[str]]
    gap: int
    rank: int
    case: str
    is_centered: bool
    blocks: list[Block] = field(default_factory=list)
    starts: set[Block] = field(default_factory=set)
    listed: list[str] = field(default_factory=list)
    is_first_of_group: bool = False

    def heading(self, text: str, level: int = 0, opens: bool = False, is_under: bool = False) -> None:
        """`level` is -1 for a group's name, 0 for a title and 1 for a part's."""
        if not label_of(text) or self.case == "upper":
            text = text.upper() if level < 0 else getattr(text, self.case)()
        gap = 1 if is_under or self.rank else self.gap if level < 1 else max(1, self.gap - self.random.choice([2, 3]))
        if level == 0 and self.is_first_of_group and not self.rank:
            gap = min(gap, self.random.choice([2, 2, 4]))
        self.is_first_of_group = level < 0
        self.blocks.append(Block([text.center(60 * self.is_centered).rstrip()], gap, self.rank and self.rank + level))
        if opens:
            self.starts.add(self.blocks[-1])
        if self.random.random() < (0.95 if opens else 0.5 * (level < 0)):
            self.listed.append(text)

    def name(self) -> str:
        self.titles.insert(0, self.titles.pop())
        return self.titles[0]

    def verse(self, stanzas: int) -> None:
        at = self.random.randrange(len(self.stanzas))
        self.blocks += [Block(list(self.stanzas[(at + n) % len(self.stanzas)])) for n in range(stanzas)]

    def prose(self) -> None:
        self.blocks += [Block([_PROSE * self.random.randint(2, 6)]) for _ in range(self.random.randint(1, 3))]


def compose(book: Copy, random: Random) -> Copy | None:
    poems = [poem for poem in book.poems if len(poem[0].lines) == 1 and not label_of(poem[0].text)]
    stanzas = [b.lines for poem in poems for b in poem[1:] if 3 < len(b.lines) < 15 and not is_prose(b)]
    if len(poems) < 20 or len(stanzas) < 20:
        return None
    titles = [plain(poem[0].text).rstrip(".") for poem in random.sample(poems, len(poems))]
    if random.random() < 0.6:  # all in one meter
        size = len(stanzas[at := random.randrange(len(stanzas))])
        stanzas = [stanza for stanza in stanzas[at:] if len(stanza) == size][: random.choice([1, 4, 12])]
    case = random.choice(["upper", "upper", "title", "title", "capitalize"])
    gap, rank = random.choice([1, 1, 2, 2, 3, 4, 4, 4]), random.choice([0, 0, 0, 2, 3])
    press = _Press(random, titles, stanzas, gap, rank, case, random.random() < 0.2)
    is_bound, is_long = random.random() < 0.75, random.random() < 0.2
    title = (
        press.name() if is_long or random.random() < 0.3 else f"{press.name()} {random.choice(['Rhymes', 'Verses'])}"
    )
    has_contents = is_bound and not is_long and random.random() < 0.5
    if is_long:
        press.heading(title, -1, opens=True)
        _long_poem(press)
    else:
        _collection(press, has_contents)
    front = [Block([title.upper()], 4, press.rank and 1), Block(["By A. N. Other"])] * (is_bound and not is_long)
    if front and random.random() < 0.5:
        front.append(Block(["LONDON", str(random.randint(1800, 1920))], 2))
    press.blocks[0].gap = random.choice([4, press.blocks[0].gap])
    if has_contents and len(press.listed) > 2:
        front += [Block(["CONTENTS"], 4, press.rank), Block(press.listed)]
    if front and random.random() < 0.3:
        front += [
            Block([random.choice(["PREFACE", "TO THE READER", "THE PRINTER TO THE READER"])], 4, press.rank),
            Block([_PROSE * 4]),
        ]
    layout = Layout(front + press.blocks, title if is_bound else "", bound=is_bound)
    entries = clear(layout)
    return Copy(layout, entries, press.starts)


def _collection(press: _Press, has_contents: bool) -> None:
    random = press.random
    numbering = random.choice(["none"] * 7 + ["over", "before", "alone", "some", "form", "untitled"])
    count = random.randint(8, 20) if numbering in ("alone", "some", "untitled") else random.randint(3, 10)
    every, size = random.choice([0, 0, 0, 3, 4]), random.choice([0, 0, 1, 2])
    are_prose, lacks_titles = random.random() < 0.05, press.gap == 4 and not has_contents and random.random() < 0.15
    parted = random.choice([0, 0.15, 0.3, 1])
    way = random.choice(
        ["numbers", "chorus", "speakers", *["names", "both"] * bool(press.gap > 2 or press.rank or has_contents)]
    )
    for number in range(1, count + 1):
        if every and number % every == 1 and numbering != "untitled":
            press.heading(random.choice([random.choice(_GROUPS), f"BOOK {roman(number // every + 1)}"]), -1)
            if random.random() < 0.15:
                motto = press.stanzas[0]
                press.blocks.append(Block([f'"{motto[0].strip()}', f'{motto[1].strip()}"', "    --Old Song"]))
        if numbering == "untitled" or (numbering == "none" and lacks_titles and number % 4 == 0):
            press.verse(1)
            press.blocks[-1].gap = max(2, press.gap)
            press.starts.add(press.blocks[-1])
        elif numbering == "over" or (numbering == "some" and random.random() < 0.25):
            press.heading(roman(number))
            press.heading(press.name(), opens=True, is_under=True)
        else:
            numbered = {"before": f"{number}. {press.name()}", "form": f"Sonnet {number}", "none": press.name()}
            press.heading(numbered.get(numbering, roman(number)), opens=True)
        if are_prose or (has_contents and random.random() < 0.05):
            press.prose()
        elif numbering == "none" and random.random() < (parted if way == "chorus" else min(parted, 0.3)):
            _parts(press, way, has_contents)
        else:
            press.verse(size + (numbering == "alone" and size == 1) or random.randint(1, 5))
    if numbering == "none" and random.random() < 0.15:
        press.heading(press.name(), opens=True)
        _long_poem(press)


def _parts(press: _Press, way: str, has_contents: bool) -> None:
    can_tell = press.gap > 2 or press.rank
    voices = [f"{name}{press.random.choice('.:')}" for name in ("John", "Mary")]
    for number in range(1, press.random.choice([3, 4, 5, 7, 15]) if way in ("numbers", "speakers") else 4):
        if way in ("numbers", "both"):
            press.heading(roman(number), 1, is_under=number == 1)
        if way in ("names", "both"):
            press.heading(
                press.name(),
                int(bool(can_tell) and (not has_contents or len(press.listed) % 2 == 0)),
                is_under=number == 1 or way == "both",
            )
        elif way == "speakers" or (way == "chorus" and number > 1):
            press.heading(
                voices[number % 2] if way == "speakers" else ("Chorus", "L'Envoi")[number - 2],
                int(press.gap > 2 or number < 3),
            )
        press.verse(press.random.randint(1, 2))


def _long_poem(press: _Press) -> None:
    random = press.random
    unit = random.choice(["BOOK ", "CANTO ", "PART ", "", "stanzas"])
    is_named, size = random.random() < 0.5, random.randint(80, 200) // len(press.stanzas[0])
    if random.random() < 0.3:
        press.heading(random.choice(["The Argument", "Preface", "The Verse"]), is_under=random.random() < 0.5)
        press.prose()
    for number in range(1, random.randint(12, 40) if unit == "stanzas" else random.randint(4, 7)):
        if unit == "stanzas":
            press.heading(roman(number), 1)
        else:
            is_under = is_named and len(press.stanzas) % 2 == 0
            press.heading(unit + roman(number) + f". {press.name()}" * (is_named and not is_under))
            if is_under:
                press.heading(press.name(), is_under=True)
        press.verse(1 if unit == "stanzas" else size)
