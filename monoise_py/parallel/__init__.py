"""Work in batches, on several processes or machines."""
