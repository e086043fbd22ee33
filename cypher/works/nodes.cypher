// A source for annotations/delete_nodes: some works. $ids
// include works/by_id
WITH work AS node
