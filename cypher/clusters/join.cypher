// Joins members to one community or topic. A tie is [name, weight]. $type, $group, $ties
MATCH (group) WHERE elementId(group) = $group
UNWIND $ties AS tie
// include $source
CREATE (member)-[:$($type) {weight: tie[1]}]->(group)
