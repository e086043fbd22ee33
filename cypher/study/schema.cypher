// The indexes. Writers take turns on the study node, so only that node needs a uniqueness constraint.
CREATE CONSTRAINT versehue_study IF NOT EXISTS FOR (study:VersehueStudy) REQUIRE study.id IS UNIQUE;
CREATE INDEX versehue_author IF NOT EXISTS FOR (author:Author) ON (author.key);
CREATE INDEX versehue_collection IF NOT EXISTS FOR (collection:Collection) ON (collection.id);
CREATE INDEX versehue_collection_key IF NOT EXISTS FOR (collection:Collection) ON (collection.key);
CREATE INDEX versehue_work IF NOT EXISTS FOR (work:Work) ON (work.id);
CREATE INDEX versehue_word IF NOT EXISTS FOR (word:Word) ON (word.lemma);
CREATE INDEX versehue_analysis IF NOT EXISTS FOR (analysis:Analysis) ON (analysis.author);
CREATE INDEX versehue_score IF NOT EXISTS FOR ()-[has:HAS_COLOR]-() ON (has.color, has.score);
CALL db.awaitIndexes()
