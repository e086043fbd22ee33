"""Readers of the formats that lack poem markup. Each turns a file into blocks for the splitter."""
