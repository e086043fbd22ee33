// After a user's own write: sets right the sums kept on works and words, and drops every stored analysis.
CALL () {
  MATCH (work:Work:Versehue)
  CALL (work) {
    MATCH (work)-[contains:CONTAINS]->()
    RETURN sum(contains.frequency) AS tokens
  }
  WITH work, tokens
  WHERE work.tokens IS NULL OR work.tokens <> tokens
  SET work.tokens = tokens
}
CALL () {
  MATCH (word:Word:Versehue)-[evokes:EVOKES]->()
  WITH word, max(evokes.z) AS peak
  WHERE word.peak IS NULL OR word.peak <> peak
  SET word.peak = peak
}
CALL () {
  MATCH (analysis:Analysis:Versehue)
  DETACH DELETE analysis
}
