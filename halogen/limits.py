"""The most that one input may ask for."""

INPUT_BYTES = 1_000_000
NODES = 5_000
DEPTH = 200
BEST = 10_000
PHRASES = 30_000
"""Nodes and bare words, with a copy of a node for each combination of alternatives for its own head and properties."""
RULE_STEPS = 50_000
RULE_STEPS_PER_PHRASE = 1_000
