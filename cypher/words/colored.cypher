// A source for words/links: the words that have any color.
MATCH (:Color:Versehue)<-[:EVOKES]-(word)
WITH DISTINCT word
WHERE word:Word:Versehue
