// Those of some words, or of all, that no work has.
// include $source
WHERE NOT EXISTS { (word)<-[:CONTAINS]-(:Work:Versehue) }
RETURN collect(word.term) AS terms
