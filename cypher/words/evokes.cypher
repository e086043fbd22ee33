// A source for annotations/delete_edges: some words' ties to colors. $terms
// include words/by_term
MATCH (word)-[edge:EVOKES]->(:Color:Versehue)
