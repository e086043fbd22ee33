// The marks of some works' first words. $ids
// include works/by_id
RETURN collect(id) AS ids, collect(coalesce(work.opening, '')) AS openings
