// Some authors' stored centralities of colors (or works), under some settings. $authors, $settings, $of_works
UNWIND $authors AS name
MATCH (analysis:Analysis:Versehue {author: name})
USING INDEX SEEK analysis:Analysis(author)
WHERE all(setting IN keys($settings) WHERE analysis[setting] = $settings[setting])
RETURN name AS author, COLLECT {
  MATCH (analysis)-[ranks:RANKS]->(ranked:Versehue)
  WHERE (ranked:Work) = $of_works
  RETURN [CASE WHEN $of_works THEN ranked.id ELSE ranked.name END, ranks.birank, ranks.share]
} AS ranks
