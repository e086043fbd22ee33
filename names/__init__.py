"""The color-name model."""
