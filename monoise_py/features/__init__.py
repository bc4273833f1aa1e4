"""The table of types, and named columns for words, pairs, context and case."""
