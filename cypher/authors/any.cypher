// Whether the study has any poet.
RETURN EXISTS { (:Author:Versehue) } AS has_poets
