"""What a model knows of its language from unlabelled text."""
