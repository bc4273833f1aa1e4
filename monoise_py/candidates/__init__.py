"""Generators, which propose what a word may stand for."""
