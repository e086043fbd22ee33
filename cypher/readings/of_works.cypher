// A part of other queries: the readings of some works. $ids
UNWIND $ids AS id
MATCH (reading:VersehueReading {work: id})
USING INDEX SEEK reading:VersehueReading(work)
