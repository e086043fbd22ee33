// What the study records of itself.
MATCH (study:VersehueStudy)
RETURN properties(study) AS state
