// A condition: this word counts for some color. Its `peak` is its highest z. $threshold, $words, $evidence
word.peak >= $threshold AND word:Versehue
AND ($words = 'all' OR word.explicit = ($words = 'explicit'))
AND ($evidence = 'any' OR word.evidence <> 'inferred')
