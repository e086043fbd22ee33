// The three leading colors, words and poems of a community, as a picture. $community
MATCH (study:VersehueStudy) WHERE study.communities IS NOT NULL
MATCH (community:Community:Versehue {number: $community})
MATCH path = (member)-[tie:IN_COMMUNITY]->(community)
WITH member:Word AS is_word, member:Work AS is_poem, path
ORDER BY tie.weight DESC, member.lemma, member.id
WITH is_word, is_poem, collect(path)[..3] AS paths
UNWIND paths AS path
RETURN path
