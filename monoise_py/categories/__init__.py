"""Categories of edits: learned from gold data, given by rules, or read off the strings."""
