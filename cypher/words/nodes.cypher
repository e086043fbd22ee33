// A source for annotations/delete_nodes: some words. $terms
// include words/by_term
WITH word AS node
