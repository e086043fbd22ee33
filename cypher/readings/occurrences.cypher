// Some works' texts, with their content words' packed places. $ids
// include readings/of_works
MATCH (work:Work:Versehue {id: id})
USING INDEX SEEK work:Work(id)
WHERE work.text IS NOT NULL
RETURN id, work.text AS text, reading {.terms, .starts, .lengths, .indexes, .ties} AS packed
