// For each of some works that has a text, its content words in order, as places in its terms. $ids
// include readings/of_works
WHERE reading.indexes IS NOT NULL
RETURN id, reading.indexes AS indexes
