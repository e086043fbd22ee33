// Deletes those of some words that only their colors, communities and topics still touch. $lemmas
UNWIND $lemmas AS lemma
MATCH (word:Word:Versehue {lemma: lemma})
USING INDEX SEEK word:Word(lemma)
WHERE COUNT { (word)--() } = COUNT { (word)-[:EVOKES]->() } + COUNT { (word)-[:IN_COMMUNITY|IN_TOPIC]->(:Versehue) }
DETACH DELETE word
