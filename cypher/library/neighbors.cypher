// The poems by the same poet whose palettes have most in common with a poem's. $poem, $limit
MATCH (author:Author)-[:WROTE]->(poem:Work:Versehue {id: $poem})
MATCH (poem)-[own:HAS_COLOR]->()
WITH author, poem, collect(own) AS owns, sum(own.score) AS total
WITH author, poem, [own IN owns | [own.color, own.score / total]] AS palette
MATCH (author)-[:WROTE]->(work)
WHERE work.repeats IS NULL AND work.id <> coalesce(poem.repeats, poem.id)
CALL (work) {
  MATCH (work)-[has:HAS_COLOR]->()
  RETURN collect([has.color, has.score]) AS scores, sum(has.score) AS total
}
WITH work, reduce(common = 0.0, other IN scores | common + coalesce(head(
  [own IN palette WHERE own[0] = other[0] |
   CASE WHEN own[1] < other[1] / total THEN own[1] ELSE other[1] / total END]), 0)) AS common
WHERE common > 0
RETURN work.id AS id, work.title AS title,
       round(common, 10) AS similarity
ORDER BY similarity DESC, id
LIMIT $limit
