// The hex values of those of some words that have one. $terms
// include words/by_term
WHERE word.shade IS NOT NULL
RETURN term, word.shade AS shade
