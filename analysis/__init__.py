"""One module for each question that a study answers, and the mathematics beneath them."""
