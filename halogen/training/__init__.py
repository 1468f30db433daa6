"""Trains the ranker's model of order and choices from treebanks."""
