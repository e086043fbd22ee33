// Changes the study's settings. $settings
MATCH (study:VersehueStudy)
SET study += $settings
