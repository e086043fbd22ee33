// A source for annotations/delete_edges: the stored projection of some works. $ids
// include works/by_id
MATCH (work)-[edge:HAS_COLOR]->(:Color:Versehue)
