// A condition: this analysis is the BiRank made with the study's own settings.
analysis.normalizer = 'birank' AND all(
  name IN ['threshold', 'weighting', 'words', 'evidence', 'reading']
  WHERE analysis[name] = study[name])
