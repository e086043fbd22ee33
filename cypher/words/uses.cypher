// For each word, the places in $ids of the works that have it, and how often. $ids
UNWIND range(0, size($ids) - 1) AS place
MATCH (work:Work:Versehue {id: $ids[place]})
USING INDEX work:Work(id)
MATCH (work)-[contains:CONTAINS]->(word)
WITH word, collect(place) AS places, collect(contains) AS uses
WHERE word:Word:Versehue
RETURN word.lemma AS lemma, places, [use IN uses | use.frequency] AS frequencies
