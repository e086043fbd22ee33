// Makes the node that holds the study's settings, unless it is there. $settings
MERGE (study:VersehueStudy {id: 1})
ON CREATE SET study:Versehue, study += $settings
