// The works that have no reading, and the readings that have no work.
RETURN COLLECT {
  MATCH (work:Work:Versehue)
  WHERE NOT EXISTS { (:VersehueReading {work: work.id}) }
  RETURN work.id
} AS unread, COLLECT {
  MATCH (reading:VersehueReading)
  WHERE NOT EXISTS { (:Work:Versehue {id: reading.work}) }
  RETURN reading.work
} AS lost
