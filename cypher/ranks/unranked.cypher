// The poets who have no analysis under the study's own settings.
MATCH (study:VersehueStudy)
MATCH (author:Author:Versehue)
WHERE NOT EXISTS {
  MATCH (analysis:Analysis:Versehue {author: author.name})
  WHERE
  // include ranks/is_the_studys
}
RETURN author.name AS name
