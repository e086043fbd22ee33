// A source for clusters/join: the work that a tie names.
MATCH (member:Work:Versehue {id: tie[0]})
USING INDEX SEEK member:Work(id)
