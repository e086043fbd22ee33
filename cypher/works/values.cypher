// The different values that works have of one property. $name
MATCH (work:Work:Versehue)
RETURN DISTINCT work[$name] AS value
