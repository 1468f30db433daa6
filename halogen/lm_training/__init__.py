"""Training n-gram language models from plain text."""
