// The works with a title, which has neither case nor punctuation, or else with one that holds it. $title
CALL () {
  MATCH (reading:VersehueReading {title: $title})
  RETURN collect(reading.work) AS same
}
CALL (same) {
  WITH same WHERE size(same) = 0
  MATCH (reading:VersehueReading)
  USING INDEX reading:VersehueReading(title)
  WHERE reading.title IS NOT NULL AND reading.title CONTAINS $title
  RETURN collect(reading.work) AS holding
}
RETURN same + holding AS ids
