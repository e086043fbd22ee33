// A part of other queries: the words with some terms. $terms
UNWIND $terms AS term
MATCH (word:Word:Versehue {term: term})
USING INDEX SEEK word:Word(term)
