"""From ranked candidates to text: options, guards and writing back."""
