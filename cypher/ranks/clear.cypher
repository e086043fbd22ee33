// Deletes every stored analysis of some authors. $authors
UNWIND $authors AS name
MATCH (analysis:Analysis:Versehue {author: name})
USING INDEX SEEK analysis:Analysis(author)
DETACH DELETE analysis
