"""Pixels to ratios to z-scores: palettes and the wildtype. No I/O."""
