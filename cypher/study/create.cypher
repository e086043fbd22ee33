// Makes the node that holds the study's state, unless it is there. $state
MERGE (study:VersehueStudy {id: 1})
ON CREATE SET study:Versehue, study += $state
