// Changes the study's state, if it is still at a revision. $revision, $state
MATCH (study:VersehueStudy)
WHERE coalesce(study.revision, '') = $revision
SET study += $state
RETURN true AS is_set
