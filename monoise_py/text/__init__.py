"""Strings: tokens, spelling keys, letter case and lines of files."""
