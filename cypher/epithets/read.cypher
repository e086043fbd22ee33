// The epithets of some works or all, as columns.
// include $source
RETURN collect(work.id) AS id, collect(edge.word) AS term, collect(endNode(edge).lemma) AS thing,
       collect(edge.frequency) AS count
