// What is set aside.
MATCH (aside:VersehueAside)
RETURN elementId(aside) AS element, aside.record AS record
ORDER BY record
