// How often works have some words, all told. $terms
// include words/by_term
MATCH (word)<-[contains:CONTAINS]-(work:Work:Versehue)
WITH work, sum(contains.frequency) AS uses
RETURN collect(work.id) AS ids, collect(uses) AS uses
