// Makes or changes readings. $readings
UNWIND $readings AS properties
MERGE (reading:VersehueReading:Versehue {work: properties.work})
SET reading += properties
