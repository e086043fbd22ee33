// One part. $element
MATCH (part:VersehueUndo) WHERE elementId(part) = $element
RETURN part.data AS data
