"""Strings: tokens, what stays whole, letter case and the keys under which spellings meet."""
