// How many edges each of some works has. $ids
// include works/by_id
RETURN id, COUNT { (work)--() } AS edges
