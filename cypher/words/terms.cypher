// The terms of some words or all.
// include $source
RETURN collect(word.term) AS terms
