"""Words that tell what a heading, or a book's title, stands over."""

import re

GROUP = re.compile(
    r"(?i)\b(?:poems|pieces|verses|sonnets|songs|lyrics|ballads|odes|hymns|elegies|epigrams|epitaphs|rhymes"
    r"|translations|juvenilia|miscellaneous|miscellanies)\b"
)
COMMON_TITLE = re.compile(
    r"(?i)song|sonnet|ode|hymn|epi|to\W*$|to the same|frag|lines|stanzas|another|the same|untitled"
)
INNER = re.compile(
    r"(?i)\W*(?:the )?(?:semi-?)?(?:chorus|refrain|burden|l?\W?envo[iy]|moral|(?:anti)?strophe|epode|recitativ[eo]|air"
    r"|antiphon|argument|he|she)\b[\W\dIVX]*[ab]?\W*"
)
FRAMING = re.compile(r"(?i)\W*(?:the )?(?:prologue|prelude|proem|introduct|epilogue|finale|conclusion|interlude|invoc)")
DEDICATION = re.compile(r"(?i)\W*(?:dedicat|inscri|in memor)")
SUBTITLE = re.compile(r"(?i)(?:an?|for|after|from|by|in|on|or|being|written|inscribed|dedicated|composed|addressed)\b")
STAGE = re.compile(r"(?i)\W*(?:act|scene|enter|exit|exeunt|dramatis|persons|characters)\b")
ENTRANCE = re.compile(r"\W*(?:Enter|Re-enter|Exit|Exeunt) [A-Z]")
DIVISION = re.compile(r"(?i)\b(?:book|part|canto|fytte|liber|epistle|volume|section|chapter|movement)\b")
COLLECTED = re.compile(rf"{GROUP.pattern}|\b(?:poet(?:ry|ical)|works|verse|other|anthology|selections?|treasury)\b")
SINGLE = re.compile(
    r"(?i)\ban? (?:\w+ ){0,2}(?:poem|tale|romance|epic|legend|satire|story|allegory)\b|\b(?:cantos|books)\b"
)
SEQUENCE = re.compile(r"(?i)\b(?:sonnets?|epigrams|hymns|odes|songs|fables|psalms)\b")
BARE_TITLE = re.compile(
    r"(?i)(?:an? )?(?:lines|stanzas|verses|sonnet|ode|elegy|epitaph|epistle|inscription|to"
    r"|parody|prefatory lines|occasioned|written|addressed|hymn|epigram|impromptu|reflections|thoughts)\W*"
)
OCCASION = re.compile(r"(?i)(?:on|upon|to|for|from|by|at|in|sent|written|composed|addressed|suggested|occasioned)\b")
ESSAY = re.compile(r"(?i)\b(?:notes|biograph|memoir|observations|remarks|essay|chronolog|errata)")
KIND = re.compile(r"(?i)\W*an? (?:\w+ )?(?:poem|ballad|tale|romance|legend|satire|vision)\W*")  # under a title
