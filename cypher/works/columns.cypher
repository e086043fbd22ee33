// The names of the columns that tables brought with them.
MATCH (work:Work:Versehue)
UNWIND work.columns AS name
RETURN DISTINCT name
