"""Scoring normalization, on its own and by what it does for the next tool."""
