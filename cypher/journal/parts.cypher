// The parts that are kept, newest change first.
MATCH (part:VersehueUndo)
RETURN part.change AS change, part.part AS part, elementId(part) AS element
ORDER BY change DESC, part
