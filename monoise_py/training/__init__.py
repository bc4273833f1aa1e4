"""Building a model from gold data and raw text."""
