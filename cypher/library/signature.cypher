// A poet's rate of each color, over the mean rate of the study's other poets. $author
MATCH (study:VersehueStudy)
WITH study, COLLECT {
  MATCH (poet:Author:Versehue)-[:WROTE]->(work)
  WHERE work.repeats IS NULL
  WITH poet, sum(work.tokens) AS tokens
  WHERE tokens >= 500 OR poet.name = $author
  RETURN {poet: poet, tokens: tokens}
} AS poets
UNWIND poets AS each
CALL (study, each) {
  WITH study, each.poet AS poet
  MATCH (poet)-[:WROTE]->(work)
  WHERE work.repeats IS NULL
  MATCH (work)-[has:CONTAINS]->(word)
  WITH study, word, sum(has.frequency) AS uses
  // include projection/strongest
  RETURN color, sum(uses) AS uses
}
WITH color, size(poets) - 1 AS others, each.poet.name = $author AS is_hers, 1000.0 * uses / each.tokens AS rate
WITH color, others, sum(CASE WHEN is_hers THEN rate ELSE 0.0 END) AS rate, sum(CASE WHEN is_hers THEN 0.0 ELSE rate END) AS all
WITH color, rate, CASE WHEN all > 0 THEN all / others END AS typical
RETURN color, round(rate, 10) AS rate, round(typical, 10) AS typical, round(rate / typical, 10) AS ratio
ORDER BY coalesce(ratio, 0) DESC, color
