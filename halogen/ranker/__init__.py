"""The ranker: finds the best sentences of a packed forest."""
