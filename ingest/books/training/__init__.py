"""Training and scoring the splitter's model."""
