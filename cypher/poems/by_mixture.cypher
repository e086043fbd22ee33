// The poems with most of several colors at once, less some others. $wanted (shares), $unwanted, $ids, $limit
// A geometric mean, so that plenty of one color cannot stand in for another.
CALL () {
  // include $source
}
WITH work, score, $wanted[color.name] AS share, color.name IN $unwanted AS is_unwanted
WITH work, count(share) AS found,
     exp(sum(share * log(score))) - sum(CASE WHEN is_unwanted THEN score ELSE 0 END) AS score
WHERE found = size(keys($wanted)) AND score > 0 AND ($ids IS NOT NULL OR work.repeats IS NULL)
RETURN work.id AS id, score
ORDER BY score DESC, id
LIMIT $limit
