"""Files: lines in, whole files out, and a model's folder."""
