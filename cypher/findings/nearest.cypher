// The poems whose stored palettes have most in common with a palette of shares by color. $palette, $colors, $limit
CALL () {
  // include projection/stored_for_all
}
WITH work, sum(weight) AS total, collect([weight, $palette[color.name]]) AS pairs
WHERE work.repeats IS NULL AND total > 0
WITH work, reduce(common = 0.0, pair IN pairs |
                  common + CASE WHEN pair[0] / total < pair[1] THEN pair[0] / total ELSE pair[1] END) AS similarity
RETURN work.id AS id
ORDER BY round(similarity * 1e10) DESC, id
LIMIT $limit
