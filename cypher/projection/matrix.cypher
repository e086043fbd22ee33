// A projection as columns: for each color, its works and their weights.
CALL () {
  // include $source
}
WITH color, collect(work.id) AS ids, collect(weight) AS weights
RETURN color.name AS color, ids, weights
