// A source for words/link: new word nodes. $rows
UNWIND $rows AS row
CREATE (word:Word:Versehue {term: row.term})
