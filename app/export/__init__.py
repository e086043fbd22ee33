"""Tables, networks and the study archive, as files."""
