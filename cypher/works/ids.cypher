// Every work's id, and whether it repeats another.
MATCH (work:Work:Versehue)
RETURN collect(work.id) AS ids, collect(work.repeats IS NOT NULL) AS repeats
