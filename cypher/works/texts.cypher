// What some works are read from, and a mark of what they were last read from. $ids
// include works/by_id
OPTIONAL MATCH (reading:VersehueReading {work: id})
RETURN id, coalesce(work.text, work.word_counts) AS text, reading.mark AS mark
