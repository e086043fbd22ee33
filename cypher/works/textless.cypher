// Those of some works or all that are held as word counts.
// include $source
WHERE work.word_counts IS NOT NULL AND work.text IS NULL
RETURN collect(work.id) AS ids
