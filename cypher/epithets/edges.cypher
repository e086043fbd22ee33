// A source for annotations/delete_edges: some works' epithets. $ids
// include works/by_id
MATCH (work)-[edge:HAS_EPITHET]->(:Word:Versehue)
