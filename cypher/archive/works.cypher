// All that some works hold, with their authors' keys, their books and their words. $ids
// include works/by_id
MATCH (author:Author:Versehue)-[:WROTE]->(work)-[:IN]->(collection:Collection:Versehue)
CALL (work) {
  MATCH (work)-[contains:CONTAINS]->(word:Word:Versehue)
  RETURN collect(word.lemma) AS lemmas, collect(contains.frequency) AS frequencies
}
RETURN author.key AS author, collection.id AS book, properties(work) AS properties, lemmas, frequencies
