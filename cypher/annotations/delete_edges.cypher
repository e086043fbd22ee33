// Deletes edges; gives their number, and those that hold something of the user's.
// include $source
WITH edge,
// include annotations/of_edge
AS found
DELETE edge
RETURN count(*) AS deleted, collect(found) AS edges
