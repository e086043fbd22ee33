// For every word, a mark of what the lexicon gave it.
MATCH (word:Word:Versehue)
RETURN collect(word.term) AS terms, collect(coalesce(word.entry, 0)) AS marks
