// A part of other queries: every word.
MATCH (word:Word:Versehue)
