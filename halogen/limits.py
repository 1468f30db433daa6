"""The most that one input may ask for."""

INPUT_BYTES = 1_000_000
NODES = 5_000
DEPTH = 200
BEST = 10_000
OUTPUT_CHARACTERS = 10_000_000
"""The total size of an N-best list of more than 100 sentences."""
PHRASES = 30_000
"""Nodes and bare words, with a copy of a node for each combination of alternatives for its own head and properties."""
RULE_STEPS = 30_000
RULE_STEPS_PER_PHRASE = 200
"""An input's budget of rule applications is the first, and the second for each of its phrases."""
REWRITES = 12_000
"""Rule applications in a row to one phrase; enough for two on each daughter of the largest."""
