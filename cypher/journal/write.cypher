// Keeps a part of what a change would take to undo. Part 0 says what the change was. $change, $part, $data
CREATE (:VersehueUndo:Versehue {change: $change, part: $part, data: $data})
