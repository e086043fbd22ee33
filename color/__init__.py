"""Pixels to ratios to z-scores: palettes, their catalog, and the wildtype."""
