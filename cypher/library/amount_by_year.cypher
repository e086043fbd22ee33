// The rate of a color's words in 1,000 content words, year by year. $color
MATCH (study:VersehueStudy)
MATCH (:Color:Versehue {name: $color})<-[:EVOKES]-(word)
// include projection/strongest
WITH word WHERE color = $color
MATCH (word)<-[uses:CONTAINS]-(work)
WITH work, sum(uses.frequency) AS uses
WITH coalesce(work.my_year, work.year) AS year, sum(CASE WHEN work.repeats IS NULL THEN uses END) AS uses
WITH collect([year, uses]) AS counts
MATCH (work:Work:Versehue) WHERE work.repeats IS NULL
WITH counts, coalesce(work.my_year, work.year) AS year, count(work) AS poems, sum(work.tokens) AS tokens
WHERE year IS NOT NULL AND tokens > 0
WITH year, poems, tokens, coalesce([pair IN counts WHERE pair[0] = year][0][1], 0) AS count
RETURN year, poems, count, round(1000.0 * count / tokens, 10) AS rate
ORDER BY year
