"""What is particular to one language: a profile each, and code where data cannot say it."""
