// The packed word counts of some works or all.
// include $source
RETURN reading.work AS id, reading.terms AS terms, reading.frequencies AS frequencies
