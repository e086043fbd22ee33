// The indexes that someone else has made. A constraint has one too.
SHOW INDEXES YIELD name, type
WHERE type <> 'LOOKUP' AND NOT name STARTS WITH 'versehue_'
RETURN name
