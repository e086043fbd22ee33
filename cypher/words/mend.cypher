// After a user's own write: sets right the highest z of words, and has the lexicon's next change rewrite them.
MATCH (word:Word:Versehue)
WITH word, COLLECT { MATCH (word)-[evokes:EVOKES]->() RETURN max(evokes.z) }[0] AS peak
WHERE coalesce(word.peak, 0) <> coalesce(peak, 0)
SET word.peak = peak, word.entry = null
