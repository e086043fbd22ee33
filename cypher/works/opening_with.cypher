// The books that have a work with one of some openings. $openings
UNWIND $openings AS opening
MATCH (work:Work:Versehue {opening: opening})-[:IN]->(collection:Collection:Versehue)
USING INDEX SEEK work:Work(opening)
RETURN DISTINCT collection.id AS id
