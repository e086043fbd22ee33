// The settings of every stored analysis.
MATCH (analysis:Analysis:Versehue)
RETURN analysis {.author, .threshold, .weighting, .words, .evidence, .reading, .normalizer} AS settings
ORDER BY settings.author, settings.threshold, settings.normalizer, settings.weighting, settings.words, settings.evidence
