// A source for words/link: new word nodes. $words
UNWIND $words AS row
CREATE (word:Word:Versehue {lemma: row.lemma})
