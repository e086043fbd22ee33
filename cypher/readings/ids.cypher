// The ids of the works that have a reading.
MATCH (reading:VersehueReading)
RETURN collect(reading.work) AS ids
