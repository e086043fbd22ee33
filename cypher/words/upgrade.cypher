// From format 1, in which a word was its lemma. $lemmas
UNWIND $lemmas AS lemma
MATCH (word:Word:Versehue {lemma: lemma})
USING INDEX SEEK word:Word(lemma)
SET word.term = lemma,
    word.kind = coalesce(word.kind, CASE word.explicit WHEN true THEN 'explicit' WHEN false THEN 'seen' END)
