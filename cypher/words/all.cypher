// Every lemma of the study.
MATCH (word:Word:Versehue)
RETURN collect(word.lemma) AS lemmas
