// The communities that `versehue communities` found last, with their leading words.
MATCH (study:VersehueStudy) WHERE study.communities IS NOT NULL
MATCH (community:Community:Versehue)
WITH community, COLLECT {
  MATCH (word:Word)-[tie:IN_COMMUNITY]->(community)
  RETURN word.lemma
  ORDER BY tie.weight DESC, word.lemma
  LIMIT 8
} AS lemmas
RETURN community.number AS community,
       community.name AS name, community.size AS poems,
       reduce(text = head(lemmas), lemma IN tail(lemmas) | text + ', ' + lemma) AS words
ORDER BY community
