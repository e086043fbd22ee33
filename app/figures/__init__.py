"""Figures for print. Each function takes the frame that a `Study` method gives, and returns a matplotlib Figure."""
