// The colors that poets give a thing in so many words. $thing
MATCH (study:VersehueStudy)
MATCH (:Word:Versehue {lemma: $thing})<-[tie:HAS_EPITHET]-(work)
WHERE work.repeats IS NULL
WITH study, tie.word AS term, sum(tie.frequency) AS uses
MATCH (word:Word:Versehue {term: term})
USING INDEX SEEK word:Word(term)
// include projection/strongest
RETURN color, word.lemma AS word, sum(uses) AS count
ORDER BY count DESC, word
