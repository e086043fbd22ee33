"""The Python API, and the command line, report and web page over it."""
