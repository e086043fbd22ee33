// Ties works to the things that their color words describe. A row is [work, color word, thing, frequency]. $rows
UNWIND $rows AS row
MATCH (work:Work:Versehue {id: row[0]})
USING INDEX SEEK work:Work(id)
MATCH (thing:Word:Versehue {term: row[2]})
USING INDEX SEEK thing:Word(term)
CREATE (work)-[:HAS_EPITHET {word: row[1], frequency: row[3]}]->(thing)
