// A source for words/link: word nodes that are there. $rows
UNWIND $rows AS row
MATCH (word:Word:Versehue {term: row.term})
USING INDEX SEEK word:Word(term)
