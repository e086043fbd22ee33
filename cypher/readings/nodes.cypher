// A source for annotations/delete_nodes: some works' readings. $ids
// include readings/of_works
WITH reading AS node
