// The indexes. There is one writer at a time, so only the study and the lock need a uniqueness constraint.
CREATE CONSTRAINT versehue_study IF NOT EXISTS FOR (study:VersehueStudy) REQUIRE study.id IS UNIQUE;
CREATE CONSTRAINT versehue_lock IF NOT EXISTS FOR (lock:VersehueLock) REQUIRE lock.id IS UNIQUE;
CREATE INDEX versehue_author IF NOT EXISTS FOR (author:Author) ON (author.key);
CREATE INDEX versehue_collection IF NOT EXISTS FOR (collection:Collection) ON (collection.id);
CREATE INDEX versehue_work IF NOT EXISTS FOR (work:Work) ON (work.id);
CREATE INDEX versehue_word IF NOT EXISTS FOR (word:Word) ON (word.lemma);
CREATE INDEX versehue_term IF NOT EXISTS FOR (word:Word) ON (word.term);
CREATE INDEX versehue_opening IF NOT EXISTS FOR (work:Work) ON (work.opening);
CREATE INDEX versehue_reading IF NOT EXISTS FOR (reading:VersehueReading) ON (reading.work);
CREATE INDEX versehue_title IF NOT EXISTS FOR (reading:VersehueReading) ON (reading.title);
CREATE INDEX versehue_analysis IF NOT EXISTS FOR (analysis:Analysis) ON (analysis.author);
CREATE INDEX versehue_score IF NOT EXISTS FOR ()-[has:HAS_COLOR]-() ON (has.color, has.score);
CALL db.awaitIndexes(3600)
