// A part of other queries: one color, and some works. A row begins with a work's id. $color, $rows
// include projection/of_color
UNWIND $rows AS row
MATCH (work:Work:Versehue {id: row[0]})
USING INDEX SEEK work:Work(id)
