"""Training the reader: `python -m versehue.ingest.reader.training --help`."""
