// Keeps a part of what a change would take to undo. $part
CREATE (part:VersehueUndo:Versehue)
SET part = $part
