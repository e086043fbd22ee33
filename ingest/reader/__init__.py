"""Reading each word in its line: its sense, whether it is a name, and what a color word describes."""
