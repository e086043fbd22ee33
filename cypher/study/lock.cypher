// The study's settings, once no other versehue transaction is at work. The lock lasts until this one ends.
MATCH (study:VersehueStudy)
SET study.lock = true
REMOVE study.lock
RETURN properties(study) AS settings
