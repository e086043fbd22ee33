// Deletes the stored projection.
MATCH (:Work:Versehue)-[has:HAS_COLOR]->(:Color:Versehue)
DELETE has
