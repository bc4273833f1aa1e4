"""Raw posts to Universal Dependencies, by a spaCy parser that reads the candidates."""
