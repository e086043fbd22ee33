// Deletes the stored projection of some works. $ids
// include works/by_id
MATCH (work)-[has:HAS_COLOR]->(:Color:Versehue)
DELETE has
