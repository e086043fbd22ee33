"""The report: a study's findings and figures as one HTML page."""
