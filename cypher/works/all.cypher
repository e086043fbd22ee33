// A part of other queries: every work.
MATCH (work:Work:Versehue)
