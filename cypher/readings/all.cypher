// A part of other queries: every reading.
MATCH (reading:VersehueReading)
