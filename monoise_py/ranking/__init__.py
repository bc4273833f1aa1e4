"""From candidates to probabilities: the shortlist, features in context and the forest."""
