"""Whether a text is in another language than English.

It takes evidence of another language to say so. A want of English is not enough, so dialect, lists of
nouns and very short poems pass.
"""

import re
from collections.abc import Sequence

from versehue.records import Poem

_ENGLISH = frozenset(
    """the and of to that with you your my his she it is was are were not but for from this they their we our
    have has had when what which who will shall would there thou thee thy thine hath all at on or by be as
    o'er dat dey dem wid yo' an' o' wi' th' frae nae sae ye ther wor aw hae yer ter hit's
    he him her its up out one like would could how than then dot vas vot vhen""".split()  # noqa: SIM905
)
_OTHERS = {
    "German": "der die das und ich nicht ein eine ist mit sich auf dem des von zu wie im mein dein mir mich "
    "du es sie er wir aus auch noch nur doch nach dich dir über den",
    "French": "le la les et des du un une je que qui dans est pas il elle ne sur mon au aux ce se sa ses mes "
    "pour comme nous vous tu de en où à tout plus",
    "Spanish": "el la los las y que en de del un una por con su se mi tu es al como sus para lo yo más qué",
    "Italian": "il la che di e non un una del della nel per si mi con le gli è io più come lo ma ti se al",
    "Portuguese": "que de não os um uma do da em com meu minha se eu é dos das na ao por mais e como",
    "Dutch": "de het een en van ik niet dat zijn op te mijn met je voor als aan zij hij er maar door uit",
    "Latin": "et est non cum ad qui quae quod ut sed nec atque te mihi tibi si per ab ex tu iam nunc quam "
    "esse sunt hic haec quid neque aut ille enim",
    "a Scandinavian language": "och og att det som en på jag jeg är er av af med för til till den inte ikke "
    "min så har du de var",
    "Welsh": "y yn yr ac ei mae fy ar o'r i'r a'r yw ond fel gan eu na ni ddim wedi",
    "Malay or Indonesian": "yang dan di ke dari aku ini itu tak tidak dengan dalam kau ada pada",
}
_FUNCTION_WORDS = {language: frozenset(words.split()) for language, words in _OTHERS.items()}
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]*)?")
_OTHER_SCRIPT = re.compile(r"[\u0370-\u1dff\u1f00-\ufaff]")
_EXCERPT = 600
_POEMS_SAMPLED = 30


def language_of_book(poems: Sequence[Poem]) -> str | None:
    """The other language that most of these poems are in, if any."""
    sample = poems[:: len(poems) // _POEMS_SAMPLED + 1]
    length = _EXCERPT * max(1, 10 // len(sample))
    return other_language(" ".join(_excerpt(poem, length) for poem in sample))


def language_of_poem(poem: Poem) -> str | None:
    text = _excerpt(poem, _EXCERPT)
    # Nearly every poem is cleared here, at a small part of the cost.
    is_english = text.count(" the ") > 2 or len(_ENGLISH.intersection(text.split())) > 5
    return None if is_english else other_language(text)


def other_language(text: str) -> str | None:
    chunks = text.split()
    if sum(map(_ENGLISH.__contains__, chunks)) > 0.2 * len(chunks):
        return None
    words = _WORD.findall(text.casefold().replace("’", "'"))
    if not words:
        return None
    english = [word for word in words if word in _ENGLISH]
    letters = "".join(words)
    if len(_OTHER_SCRIPT.findall(letters)) > 0.6 * len(letters):
        return "another script"
    found = {language: [word for word in words if word in known] for language, known in _FUNCTION_WORDS.items()}
    language = max(found, key=lambda language: len(found[language]))
    hits = found[language]
    if len(set(hits)) >= 4 and len(hits) >= max(0.08 * len(words), 2.5 * len(english)):
        return language
    accented = {word for word in words if not word.isascii()}
    if len(accented) >= max(5, 0.15 * len(set(words))) and len(english) < 0.06 * len(words):
        return "another language"
    return None


def _excerpt(poem: Poem, length: int) -> str:
    """The middle of a poem, which is clear of its epigraph."""
    text = poem.text or " ".join(poem.counts or ())
    start = max(0, len(text) - length) // 2
    return text[start : start + length]
