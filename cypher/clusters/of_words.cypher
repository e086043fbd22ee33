// A source for clusters/join: the word that a tie names.
MATCH (member:Word:Versehue {term: tie[0]})
USING INDEX SEEK member:Word(term)
