// Whether the database has no more than a new study's own node and colors.
RETURN NOT EXISTS { (:!Versehue) } AND NOT EXISTS { (:!VersehueStudy&!Color) } AND NOT EXISTS { ()-->() } AS is_bare
